import { setTimeout as sleep } from 'node:timers/promises';
import { createRetrainingLog, type RetrainingLog } from '@keytruss/adapters/postgres';
import {
  type Connections,
  type PipelineConfig,
  readConfig,
  subscriptionOf,
  withConnections,
} from '@keytruss/adapters/service';
import { type Figures, KeywordError } from '@keytruss/core';
import type { Comparison, Retraining } from '@keytruss/pipeline/learning';
import type { OptionValues } from 'commander';
import { formatCount, formatPercent, Progress } from '../progress.ts';
import { formatTable } from '../table.ts';

const POLL_MS = 250;
const INGEST_PATIENCE_SECONDS = 10;
const MINER_PATIENCE_SECONDS = 60;

/** What was published just before belongs in the snapshot. Under steady traffic the lag stops falling short of 0. */
async function awaitIngest(connections: Connections, config: PipelineConfig, progress: Progress): Promise<void> {
  const kafka = await connections.kafka();
  const { group, topic } = subscriptionOf(config, 'ingest');
  for (let least = { lag: Number.POSITIVE_INFINITY, seconds: 0 }; ; await sleep(POLL_MS)) {
    const lag = await kafka.lag(group, topic);
    if (lag === 0) return;
    if (lag < least.lag) least = { lag, seconds: progress.seconds };
    if (progress.seconds - least.seconds > INGEST_PATIENCE_SECONDS) {
      return progress.note(`${formatCount(lag)} records are not ingested yet, and may miss this run`);
    }
    progress.step('waiting for ingest');
  }
}

async function awaitRun(runs: RetrainingLog, requestedId: number, progress: Progress): Promise<Retraining> {
  for (let id = requestedId, ledAt = progress.seconds; ; await sleep(POLL_MS)) {
    const isLed = await runs.isLed();
    const run = await runs.follow(id);
    if (run.id !== id) progress.note(`run ${id} was interrupted, and run ${run.id} takes its place`);
    id = run.id;
    if (run.finishedAt) return run;
    if (isLed) ledAt = progress.seconds;
    else if (progress.seconds - ledAt > MINER_PATIENCE_SECONDS) {
      throw new KeywordError('UNAVAILABLE', `no miner takes run ${id}; it will start with keytruss run graphlet-miner`);
    }
    progress.step(isLed ? (run.step ?? 'waiting for an earlier run') : 'waiting for a graphlet-miner');
  }
}

function rowsOf({ on, seen, active, candidate }: Comparison, ids: { activeId: string; modelId: string }): string[][] {
  const rowOf = (model: string, { documents, f1At5, f1At10 }: Figures): string[] => [
    `${formatCount(documents)} ${on}${seen > 0 ? ` (${formatCount(seen)} more were seen in training)` : ''}`,
    model,
    ...[f1At5, f1At10].map((f1) => (documents > 0 ? formatPercent(f1) : '-')),
  ];
  return [rowOf(`${ids.activeId} (active before)`, active), rowOf(`${ids.modelId} (candidate)`, candidate)];
}

function describe({ id, state, reason, report }: Retraining): string {
  if (report === null) return `run ${id}, ${state}: ${reason}\n`;
  const { modelId, manifest, comparisons } = report;
  const { trained, graphlets } = manifest.counts;
  const rows = comparisons.flatMap((comparison) => rowsOf(comparison, report));
  const lines = [
    `run ${id}, model ${modelId} ${state}: ${reason}`,
    `trained on ${formatCount(trained)} documents: ${formatCount(graphlets)} graphlets of support ${manifest.minSupport} or more`,
    formatTable([['documents', 'model', 'F1@5', 'F1@10'], ...rows]).trimEnd(),
  ];
  if (state === 'held' || state === 'refused') {
    lines.push(`to inspect it: keytruss models diff ${modelId}`, `to use it: keytruss models promote ${modelId}`);
  }
  return `${lines.join('\n')}\n`;
}

export function retrain({ json }: OptionValues): Promise<void> {
  const config = readConfig(process.env);
  return withConnections(config, async (connections) => {
    const runs = createRetrainingLog(await connections.database());
    const progress = new Progress();
    try {
      if (config.kafkaBrokers !== undefined) await awaitIngest(connections, config, progress);
      const run = await awaitRun(runs, await runs.request(), progress);
      progress.clear();
      if (json) process.stdout.write(`${JSON.stringify(run)}\n`);
      if (run.state === 'failed') throw new Error(`run ${run.id} failed: ${run.reason}`);
      if (!json) process.stdout.write(describe(run));
    } finally {
      progress.clear();
    }
  });
}
