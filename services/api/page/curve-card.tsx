import type { Explanation } from '@keytruss/core/explain';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Chart, LineChart, type Point } from '../src/chart/line-chart.tsx';
import { Card, Measured } from './card.tsx';
import type { ViewProps } from './view-props.ts';

type Curve = Pick<Chart, 'xLabel' | 'yLabel' | 'mark'> & { points: Point[]; caption: string };

function shellCurve(
  { graph, settings, method }: Explanation,
  measure: 'density' | 'size',
  ownRule: 'dens' | 'inf',
): Omit<Curve, 'caption' | 'yLabel'> {
  const rule = method === 'main' ? method : ownRule;
  return {
    points: graph.shells.map((shell) => [shell.level, shell[measure]]),
    xLabel: `${settings.decomposition} number`,
    mark: { x: graph.cuts[rule], label: `${rule} cuts at ${graph.cuts[rule]}` },
  };
}

const CURVES = {
  Score: ({ scores, keywords }: Explanation): Curve => ({
    points: scores.map((score, place) => [place + 1, score]),
    xLabel: 'rank',
    yLabel: 'score',
    mark: keywords.length > 0 ? { x: keywords.length, label: `${keywords.length} kept` } : undefined,
    caption: 'The best candidates. Those up to the line are the keywords.',
  }),
  Density: (explanation: Explanation): Curve => ({
    ...shellCurve(explanation, 'density', 'dens'),
    yLabel: 'density',
    caption: 'The graph gets denser as it is peeled. The method dens keeps the words from the elbow inwards.',
  }),
  'Shell size': (explanation: Explanation): Curve => ({
    ...shellCurve(explanation, 'size', 'inf'),
    yLabel: 'words',
    caption: 'The method inf goes outwards from the innermost shell, for as long as the shells grow.',
  }),
};

type CurveName = keyof typeof CURVES;

/** The curve from which a method takes its cut, where that is not the scores. */
const CURVE_OF_METHOD: Record<string, CurveName> = { dens: 'Density', main: 'Density', inf: 'Shell size' };

export function CurveCard({ explanation }: ViewProps): VNode {
  const [name, setName] = useState(CURVE_OF_METHOD[explanation.method] ?? 'Score');
  const { points, caption, ...axes } = CURVES[name](explanation);
  const tabs = (
    <div class="segments">
      {(Object.keys(CURVES) as CurveName[]).map((one) => (
        <button type="button" aria-pressed={one === name} onClick={() => setName(one)}>
          {one}
        </button>
      ))}
    </div>
  );
  const title = `${axes.yLabel} by ${axes.xLabel}; ${axes.mark?.label ?? 'none kept'}`;
  return (
    <Card name="curve" title="The cut" aside={tabs}>
      {points.length > 0 && (
        <Measured>
          {(width) => (
            <LineChart
              {...axes}
              title={title}
              series={[{ name, points }]}
              width={width}
              height={Math.min(380, width)}
            />
          )}
        </Measured>
      )}
      <p class="muted">{points.length > 0 ? caption : 'There is nothing to cut.'}</p>
    </Card>
  );
}
