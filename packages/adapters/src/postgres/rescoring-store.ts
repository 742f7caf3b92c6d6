import type { TrialStore } from '@keytruss/pipeline/stream';
import { and, eq, type SQL, sql } from 'drizzle-orm';
import { type Database, textArray } from './database.ts';
import { createDocumentStore, insertBatches } from './document-store.ts';
import { activeModel, batches, documents, published, rescoring } from './schema.ts';

/** Documents are batched this many at a time, and only while fewer are waiting. */
const STRIDE = 5000;

export interface Rescoring {
  modelId: string | null;
  checked: number;
  republished: number;
  done: boolean;
}

export interface RescoringStore extends TrialStore {
  /** Begins a pass over all documents, unless one that will do is under way. With `everything`, all count as changed. */
  begin(everything: boolean): Promise<void>;
  /** Begins one unless the latest was for the active model. */
  beginIfOutdated(): Promise<void>;
  /** Batches the next documents, if there is room. Any number of processes may call it. */
  advance(): Promise<void>;
  /** The latest rescoring, if there has been one. */
  read(): Promise<Rescoring | undefined>;
  isTrial(batchId: string): Promise<boolean>;
}

const activeId = sql`(select model_id from ${activeModel})`;
const isOutdated = sql`${rescoring.modelId} is distinct from ${activeId}`;
const isDone = sql<boolean>`(${rescoring.lastId} is null and not exists (select from ${batches} where background))`;

export function createRescoringStore(database: Database): RescoringStore {
  async function beginIf(condition: SQL, everything = false): Promise<void> {
    const start = { modelId: activeId, lastId: '', checked: 0, republished: 0 };
    const set = { ...start, everything: everything || sql`${rescoring.everything} and not ${isDone}` };
    await database
      .insert(rescoring)
      .values({ ...start, everything })
      .onConflictDoUpdate({ target: rescoring.single, set, setWhere: condition });
  }

  return {
    begin: (everything) => beginIf(sql`${everything} or ${isDone} or ${isOutdated}`, everything),
    beginIfOutdated: () => beginIf(isOutdated),

    async advance() {
      // A promotion or rollback in mid-pass would leave the documents before it on the wrong model.
      await beginIf(sql`${isOutdated} and not ${isDone}`);
      await database.execute(sql`
        with turn as (
          select last_id from ${rescoring}
          where last_id is not null and (select coalesce(sum(size), 0) from ${batches} where background) < ${STRIDE}
          for update skip locked
        ),
        changed as (
          select id, revision, octet_length(content) as bytes from ${documents}
          where id > (select last_id from turn) and content is not null order by id limit ${STRIDE}
        ),
        made as (${insertBatches(true, true)})
        update ${rescoring}
        set last_id = (select max(id) from changed), checked = checked + (select count(*) from changed) from turn`);
    },

    async read() {
      const { modelId, checked, republished } = rescoring;
      const [latest] = await database.select({ modelId, checked, republished, done: isDone }).from(rescoring);
      return latest;
    },

    isTrial: async (id) => (await database.$count(batches, and(eq(batches.id, id), eq(batches.trial, true)))) > 0,

    async republishChanged(trials) {
      const { rows } = await database.execute<{ id: string }>(sql`
        select id from unnest(
          ${textArray(trials.map(({ id }) => id))},
          ${sql.param(trials.map(({ revision }) => revision))}::bigint[],
          ${textArray(trials.map(({ keys }) => keys))}
        ) trial (id, revision, keys)
        left join ${published} seen using (id, revision, keys)
        where seen.id is null or (select everything from ${rescoring})`);
      if (rows.length === 0) return;
      const changed = rows.map(({ id }) => id);
      await createDocumentStore(database).republish(changed, { background: true });
      await database.update(rescoring).set({ republished: sql`${rescoring.republished} + ${changed.length}` });
    },
  };
}
