import { KeywordError, type Model } from '@keytruss/core';
import { type Pattern, patternsOf } from '@keytruss/core/learning';
import type { Conclusion, Report, RunStore } from '@keytruss/pipeline/learning';
import { desc, isNotNull, sql } from 'drizzle-orm';
import type { Database } from './database.ts';
import {
  activate,
  addModel,
  inTransaction,
  lockActivation,
  readActivation,
  type Transaction,
} from './model-registry.ts';
import { createModelSource } from './model-source.ts';
import { isRunning } from './retraining-log.ts';
import { graphlets, retrainings } from './schema.ts';
import { copySnapshot, openSnapshot } from './snapshots.ts';

const PATTERNS_AT_ONCE = 10_000;

/** By `delete`, not `truncate`: readers go on seeing the old rows until the commit, and never wait. */
async function replaceGraphlets(tx: Transaction, model: Model): Promise<void> {
  await tx.delete(graphlets);
  const insert = (patterns: Pattern[]): Promise<unknown> =>
    tx.execute(sql`
      insert into ${graphlets} (model_id, orbit, words, support, keyword_count, other_count, log_odds)
      select ${model.id}, orbit, words, support, "keywordCount", support - "keywordCount", "logOdds"
      from json_to_recordset(${JSON.stringify(patterns)})
        as pattern (orbit int, words text[], support int, "keywordCount" int, "logOdds" float8)`);
  const patterns: Pattern[] = [];
  for (const pattern of patternsOf(model)) {
    if (patterns.push(pattern) === PATTERNS_AT_ONCE) await insert(patterns.splice(0));
  }
  await insert(patterns);
}

export function createRunStore(database: Database, runId: number): RunStore {
  async function finish(writer: Database | Transaction, outcome: Conclusion & { report?: Report }): Promise<void> {
    const { rowCount } = await writer
      .update(retrainings)
      .set({ ...outcome, step: null, finishedAt: sql`clock_timestamp()` })
      .where(isRunning(runId));
    if (rowCount === 0) throw new KeywordError('CONFLICT', `run ${runId} has been given up for dead`);
  }

  return {
    async takeSnapshot() {
      await copySnapshot(database, runId);
      return openSnapshot(database, runId);
    },

    async lastReport() {
      const [last] = await database
        .select({ report: retrainings.report })
        .from(retrainings)
        .where(isNotNull(retrainings.report))
        .orderBy(desc(retrainings.id))
        .limit(1);
      return last?.report ?? undefined;
    },

    async promoted() {
      const { modelId } = await readActivation(database);
      return modelId === null ? undefined : createModelSource(database).bytes(modelId);
    },

    skip: (reason) => finish(database, { state: 'unchanged', reason }),

    conclude: ({ model, bytes, report }, decide) =>
      inTransaction(database, async (tx) => {
        await addModel(tx, bytes);
        await replaceGraphlets(tx, model);
        const current = await lockActivation(tx);
        const conclusion = decide(current);
        if (conclusion.state === 'promoted') await activate(tx, model.id, current);
        // Last, so that the lease can be renewed until here. For a run that has lost it, this undoes the rest.
        await finish(tx, { ...conclusion, report });
      }),
  };
}
