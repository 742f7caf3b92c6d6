import type { VNode } from 'preact';
import { ticksOver } from './ticks.ts';

export type Point = readonly [x: number, y: number];

export interface Chart {
  /** What a screen reader says of it. */
  title: string;
  width: number;
  height: number;
  xLabel: string;
  yLabel: string;
  /** More than one get a legend. */
  series: readonly { name: string; points: readonly Point[] }[];
  /** A labelled vertical line. */
  mark?: { x: number; label: string };
  /** The x axis is of integers, or is labelled by this. */
  formatX?: (x: number) => string;
}

/** Told apart with any colour vision, on a light or a dark ground. After Okabe and Ito. */
const COLOURS = ['#1f8fd0', '#e69f00', '#009e73', '#d55e00', '#cc79a7', '#7d6bd9', '#8c8c8c', '#a39a14'];
const MARGIN = { top: 26, right: 18, bottom: 40, left: 46 };
const LEGEND_ROW = 20;
const LETTER_WIDTH = 7;
/** Past this many points, dots would run together. */
const MAX_DOTS = 45;

function scale(least: number, most: number, from: number, to: number): (value: number) => number {
  return (value) =>
    Math.round(10 * (from + (to - from) * (most > least ? (value - least) / (most - least) : 0.5))) / 10;
}

/** A line chart whose y axis starts at 0. It needs no style sheet: its text and axes take the current colour. */
export function LineChart({ title, width, height, xLabel, yLabel, series, mark, formatX = String }: Chart): VNode {
  const xs = series.flatMap(({ points }) => points.map(([x]) => x));
  const ys = series.flatMap(({ points }) => points.map(([, y]) => y));
  const legendWidth = series.length > 1 ? 32 + LETTER_WIDTH * Math.max(...series.map(({ name }) => name.length)) : 0;
  const [left, right, bottom] = [MARGIN.left, width - MARGIN.right - legendWidth, height - MARGIN.bottom];
  const [least, most] = [Math.min(...xs), Math.max(...xs)];
  const xTicks = ticksOver(least, most, (right - left) / 60, true).filter((tick) => tick >= least && tick <= most);
  const yTicks = ticksOver(0, Math.max(...ys), 4);
  const x = scale(least, most, left + 8, right - 8);
  const y = scale(0, yTicks[yTicks.length - 1], bottom, MARGIN.top);
  const isMarkOnLeft = mark && x(mark.x) < (left + right) / 2;

  return (
    <svg viewBox={`0 0 ${width} ${height}`} role="img" aria-label={title} font-size="12" fill="currentColor">
      {yTicks.map((tick) => (
        <path d={`M${left} ${y(tick)}H${right}`} stroke="currentColor" opacity={tick === 0 ? 0.4 : 0.1} />
      ))}
      <g opacity="0.75" text-anchor="middle">
        {yTicks.map((tick) => (
          <text x={left - 8} y={y(tick) + 4} text-anchor="end">
            {tick}
          </text>
        ))}
        {xTicks.map((tick) => (
          <text x={x(tick)} y={bottom + 17}>
            {formatX(tick)}
          </text>
        ))}
        <text x={(left + right) / 2} y={height - 5}>
          {xLabel}
        </text>
        <text x="4" y="12" text-anchor="start">
          {yLabel}
        </text>
      </g>
      {mark && (
        <g class="chart-mark">
          <path d={`M${x(mark.x)} ${MARGIN.top}V${bottom}`} stroke="currentColor" stroke-dasharray="4 3" />
          <text
            x={x(mark.x) + (isMarkOnLeft ? 6 : -6)}
            y={MARGIN.top + 13}
            text-anchor={isMarkOnLeft ? 'start' : 'end'}
          >
            {mark.label}
          </text>
        </g>
      )}
      {series.map(({ name, points }, index) => {
        const colour = COLOURS[index % COLOURS.length];
        const line = points.map((point) => `${x(point[0])},${y(point[1])}`).join(' ');
        const row = MARGIN.top + index * LEGEND_ROW;
        return (
          <g>
            <polyline points={line} fill="none" stroke={colour} stroke-width="2" stroke-linejoin="round" />
            {points.length <= MAX_DOTS &&
              points.map((point) => <circle cx={x(point[0])} cy={y(point[1])} r="2.75" fill={colour} />)}
            {legendWidth > 0 && (
              <>
                <circle cx={right + 20} cy={row} r="4.5" fill={colour} />
                <text x={right + 32} y={row + 4}>
                  {name}
                </text>
              </>
            )}
          </g>
        );
      })}
    </svg>
  );
}
