import { ORBIT_EDGES, readGraphletKey } from '../graphlets/orbits.ts';
import { CountTable } from '../model/count-table.ts';
import {
  AS_KEYWORD,
  type CorpusStatistics,
  DOCUMENTS,
  TABLE_SHAPES,
  type TableName,
  type Tables,
} from '../model/tables.ts';
import { affordableThreshold, type Counted, type CountJob, evidenceAt } from './count-shard.ts';
import type { TrainingSettings } from './training-options.ts';

export type RunCountJob = (job: CountJob) => Promise<Counted>;

const HASH_RANGE = 2 ** 32;

/** Counts a range in jobs of this width at once. What a job had no room for is counted in jobs as wide as it managed. */
async function countRange(job: CountJob, width: number, run: RunCountJob): Promise<Counted[]> {
  const shards = Array.from({ length: Math.ceil((job.to - job.from) / width) }, async (_, index) => {
    const from = job.from + index * width;
    const to = Math.min(job.to, from + width);
    const counted = await run({ ...job, from, to });
    return counted.to === to
      ? [counted]
      : [counted, ...(await countRange({ ...job, from: counted.to, to }, counted.to - from, run))];
  });
  return (await Promise.all(shards)).flat();
}

/** One table from its shards, the same however it was divided. */
function merge(name: TableName, shards: readonly Counted[]): { table: CountTable; threshold: number } {
  const rows = new Int32Array(shards.reduce((length, shard) => length + shard.rows.length, 0));
  shards.reduce((at, shard) => {
    rows.set(shard.rows, at);
    return at + shard.rows.length;
  }, 0);
  const all = new CountTable(TABLE_SHAPES[name], rows);
  const evidence = Array.from({ length: all.size }, (_, row) =>
    evidenceAt(name, rows, row * all.rowLength + all.shape.keyLength),
  );
  const threshold = affordableThreshold(name, evidence, Math.max(...shards.map((shard) => shard.threshold)));
  return { table: all.filter((row) => evidence[row] >= threshold), threshold };
}

/** The pairs that are edges of a frequent graphlet. Scoring need follow no others. */
function pairsInGraphlets({ pairs, graphlets }: Tables): CountTable {
  const used = new Uint8Array(pairs.size);
  for (let at = 0; at < graphlets.rows.length; at += graphlets.rowLength) {
    const { orbit, wordIds } = readGraphletKey(graphlets.rows, at);
    for (const [u, v] of ORBIT_EDGES.get(orbit) ?? []) {
      used[pairs.find(Math.min(wordIds[u], wordIds[v]), Math.max(wordIds[u], wordIds[v]))] = 1;
    }
  }
  return pairs.filter((row) => used[row] === 1);
}

/** Counts words, then what is made of words, then the graphlets of frequent pairs; each table in `shards` jobs or more. */
export async function countCorpus(
  documentCount: number,
  settings: TrainingSettings,
  shards: number,
  run: RunCountJob,
): Promise<CorpusStatistics> {
  const tables = {} as Tables;
  const thresholds = {} as Record<TableName, number>;
  const count = async (name: TableName, threshold: number): Promise<void> => {
    const none = new Int32Array(0);
    const needs = { words: tables.words?.rows ?? none, pairs: name === 'graphlets' ? tables.pairs.rows : none };
    const job = { table: name, from: 0, to: HASH_RANGE, threshold, settings, ...needs };
    const merged = merge(name, await countRange(job, Math.ceil(HASH_RANGE / shards), run));
    tables[name] = merged.table;
    thresholds[name] = merged.threshold;
  };

  await count('words', Math.min(2, settings.minSupport));
  await count('endings', 1);
  await count('phrases', 3);
  await count('seen', 1);
  await count('pairs', Math.max(settings.minSupport, thresholds.words));
  await count('graphlets', thresholds.pairs);
  tables.pairs = pairsInGraphlets(tables);

  const classTotals: [number, number] = [0, 0];
  for (let row = 0; row < tables.graphlets.size; row++) {
    classTotals[0] += tables.graphlets.count(row, AS_KEYWORD);
    classTotals[1] += tables.graphlets.count(row, DOCUMENTS) - tables.graphlets.count(row, AS_KEYWORD);
  }
  return { documentCount, tables, thresholds, hubs: settings.hubs, classTotals };
}
