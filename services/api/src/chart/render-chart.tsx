import { renderToString } from 'preact-render-to-string';
import { type Chart, LineChart } from './line-chart.tsx';

const PADDING = 16;

/** A line chart as an SVG file, on a white ground. */
export function renderChart(chart: Chart): string {
  const { width, height, title } = chart;
  const svg = (
    <svg xmlns="http://www.w3.org/2000/svg" width={width} height={height} font-family="sans-serif">
      <title>{title}</title>
      <rect width="100%" height="100%" fill="white" />
      <svg x={PADDING} y={PADDING} width={width - 2 * PADDING} height={height - 2 * PADDING}>
        <LineChart {...chart} />
      </svg>
    </svg>
  );
  return `${renderToString(svg)}\n`;
}
