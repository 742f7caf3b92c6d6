import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Chart, LineChart, type Point } from '../src/chart/line-chart.tsx';
import type { PipelineReport } from '../src/pipeline-link.ts';
import { Card, Measured } from './card.tsx';
import { call, type Problem, ProblemNotice } from './client.tsx';
import { DeadLettersCard, ModelsCard } from './pipeline-tables.tsx';

const POLL_MS = 2000;
const REPORTS_KEPT = 150;

/** The reports since the view was opened, the latest last. */
function useReports(): [PipelineReport[], Problem | undefined] {
  const [reports, setReports] = useState<PipelineReport[]>([]);
  const [problem, setProblem] = useState<Problem>();
  useEffect(() => {
    let isOpen = true;
    const add = (report: PipelineReport): void => {
      setReports((earlier) => [...earlier, report].slice(-REPORTS_KEPT));
      setProblem(undefined);
    };
    const poll = (): void => {
      if (!isOpen) return;
      void call<PipelineReport>('v1/pipeline')
        .then(add, setProblem)
        .then(() => setTimeout(poll, POLL_MS));
    };
    poll();
    return () => {
      isOpen = false;
    };
  }, []);
  return [reports, problem];
}

function secondsAgo(reports: PipelineReport[], { at }: PipelineReport): number {
  return (at - reports[reports.length - 1].at) / 1000;
}

function rates(reports: PipelineReport[], topic: keyof PipelineReport['written']): Point[] {
  return reports.slice(1).map((report, before) => {
    const { at, written } = reports[before];
    return [
      secondsAgo(reports, report),
      (1000 * Math.max(0, report.written[topic] - written[topic])) / (report.at - at),
    ];
  });
}

function Trend({ name, title, ...chart }: Pick<Chart, 'title' | 'yLabel' | 'series'> & { name: string }): VNode {
  const axis = { xLabel: 'seconds ago', formatX: (x: number) => String(Math.abs(x)) };
  return (
    <Card name={name} title={title}>
      {chart.series[0].points.length > 0 ? (
        <Measured>{(width) => <LineChart {...chart} {...axis} title={title} width={width} height={220} />}</Measured>
      ) : (
        <p class="muted">Measuring…</p>
      )}
    </Card>
  );
}

export function PipelineView(): VNode {
  const [reports, problem] = useReports();
  const latest = reports.at(-1);
  if (!latest) return problem ? <ProblemNotice problem={problem} /> : <p class="muted">Reading the pipeline…</p>;

  const results = rates(reports, 'keywords');
  const consumers = Object.keys(latest.lag) as (keyof PipelineReport['lag'])[];
  const lags = consumers.map((name) => ({
    name,
    points: reports.map((report): Point => [secondsAgo(reports, report), report.lag[name] ?? 0]),
  }));
  const count = (value?: number): string => (value === undefined ? '…' : Math.round(value).toLocaleString('en'));
  const figures = {
    State: latest.idle ? 'Idle' : 'Work waiting',
    'Results a second': count(results.at(-1)?.[1]),
    'Ingest lag': count(latest.lag.ingest),
    'Stored, not yet published': count(latest.backlog.documents),
    'Dead letters': count(latest.deadLetters),
  };
  const throughput = [
    { name: 'documents', points: rates(reports, 'documents') },
    { name: 'results', points: results },
  ];
  return (
    <div class="stack">
      <ProblemNotice problem={problem} />
      <dl class="figures">
        {Object.entries(figures).map(([name, value]) => (
          <div class="card">
            <dt class="muted">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <div class="halves">
        <Trend name="throughput" title="Throughput" yLabel="records a second" series={throughput} />
        <Trend name="lag" title="Lag" yLabel="records" series={lags} />
        <ModelsCard report={latest} />
        <DeadLettersCard report={latest} />
      </div>
    </div>
  );
}
