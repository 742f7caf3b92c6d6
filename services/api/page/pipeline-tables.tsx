import type { VNode } from 'preact';
import { LineChart, type Point } from '../src/chart/line-chart.tsx';
import type { PipelineReport } from '../src/pipeline-link.ts';
import { Card, Measured } from './card.tsx';

const MODELS_LISTED = 6;

function Table({ head, rows }: { head: string[]; rows: string[][] }): VNode {
  return (
    <table>
      <thead>
        <tr>
          {head.map((name) => (
            <th>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            {row.map((cell) => (
              <td>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function formatDay(time: number): string {
  return new Date(time).toLocaleDateString('en', { month: 'short', day: 'numeric' });
}

export function ModelsCard({ report: { models } }: { report: PipelineReport }): VNode {
  const measured = models.flatMap(({ at, figures }) => (figures ? [{ at, ...figures }] : [])).reverse();
  const series = [
    { name: 'F1@5', points: measured.map(({ f1At5 }, place): Point => [place, 100 * f1At5]) },
    { name: 'F1@10', points: measured.map(({ f1At10 }, place): Point => [place, 100 * f1At10]) },
  ];
  const chart = {
    title: "The models' accuracy, the oldest first",
    xLabel: 'models, by the day that they were stored',
    yLabel: 'F1 on held-out documents',
    formatX: (place: number) => formatDay(measured[place].at),
  };
  const rows = models
    .slice(0, MODELS_LISTED)
    .map(({ id, at, figures, state }) => [
      id.slice(0, 8),
      formatDay(at),
      figures ? (100 * figures.f1At10).toFixed(1) : '–',
      state ?? '',
    ]);
  return (
    <Card name="models" title="Models">
      {measured.length > 0 && (
        <Measured>{(width) => <LineChart {...chart} series={series} width={width} height={220} />}</Measured>
      )}
      {rows.length > 0 ? (
        <Table head={['model', 'stored', 'F1@10', 'state']} rows={rows} />
      ) : (
        <p class="muted">None is stored yet.</p>
      )}
    </Card>
  );
}

export function DeadLettersCard({ report: { latestDeadLetters } }: { report: PipelineReport }): VNode {
  return (
    <Card name="dead-letters" title="Latest dead letters">
      {latestDeadLetters.length === 0 && <p class="muted">There are none.</p>}
      <ul class="letters">
        {latestDeadLetters.map(({ id, stage, source, reason }) => (
          <li>
            {reason}
            <p class="muted">
              Letter {id} · {stage} · {source}
            </p>
          </li>
        ))}
      </ul>
    </Card>
  );
}
