import { KeywordError } from '@keytruss/core';
import type { BatchTicket, Change, DocumentStore, WriteGuard } from '@keytruss/pipeline/stream';
import { type SQL, sql } from 'drizzle-orm';
import { type Database, textArray } from './database.ts';
import { batches, documents, partitions, published } from './schema.ts';

const BATCH_DOCUMENTS = 500;
const BATCH_BYTES = 2_000_000;

const storedColumns = {
  id: documents.id,
  revision: documents.revision,
  version: documents.version,
  content: documents.content,
};

/** Cuts the rows of `changed (id, revision, bytes)` into batches, by count and by size. */
export function insertBatches(background: boolean, trial = false): SQL {
  return sql`
    insert into ${batches} (background, trial, size, ids, revisions)
    select ${background}, ${trial}, count(*), array_agg(id), array_agg(revision)
    from (
      select id, revision, (row_number() over running - 1) / ${BATCH_DOCUMENTS} as by_count,
        sum(coalesce(bytes, 0)) over running / ${BATCH_BYTES} as by_size
      from changed window running as (rows unbounded preceding)
    ) placed
    group by by_count, by_size
    returning id, background, size`;
}

/** True while every epoch stands. The lock makes a new claim wait for this write, or this write see the claim. */
function holdsEpochs(guard: WriteGuard): SQL {
  if (!('epochs' in guard)) return sql`select true as held`;
  const pairs = sql`unnest(${sql.param([...guard.epochs.keys()])}::int[], ${sql.param([...guard.epochs.values()])}::int[])`;
  return sql`
    select count(*) = ${guard.epochs.size} as held from (
      select from ${partitions} where topic = ${guard.topic} and (partition, epoch) in (select * from ${pairs})
      for share
    ) standing`;
}

/**
 * One statement and no transaction, so that a process that freezes holds no lock. Rows are locked in the order of
 * their ids, so that writers cannot deadlock.
 */
function storeChanges(changes: readonly Change[], guard: WriteGuard): SQL {
  const asOf = sql`${'asOf' in guard ? guard.asOf : null}::timestamptz`;
  const overriding = changes.filter(({ overrides, version }) => overrides && version !== null).map(({ id }) => id);
  return sql`
    with fence as (${holdsEpochs(guard)}),
    changed as (
      insert into ${documents} as old (id, revision, version, labelled, changed_at, content)
      select id, 1, version, labelled, coalesce(${asOf}, now()), content
      from (
        select
          unnest(${textArray(changes.map(({ id }) => id))}) as id,
          unnest(${sql.param(changes.map(({ version }) => version))}::bigint[]) as version,
          unnest(${sql.param(changes.map(({ labelled }) => labelled))}::boolean[]) as labelled,
          unnest(${textArray(changes.map(({ content }) => content))}) as content
      ) given
      where (select held from fence)
      on conflict (id) do update set revision = old.revision + 1, version = excluded.version,
        labelled = excluded.labelled, content = excluded.content,
        changed_at = greatest(old.changed_at, excluded.changed_at)
      where (old.version, old.content) is distinct from (excluded.version, excluded.content)
        and ((excluded.version < old.version) is not true or old.id = any(${textArray(overriding)}))
        and ((${asOf} < old.changed_at) is not true or excluded.version > old.version)
      returning id, revision, octet_length(content) as bytes
    ),
    made as (${insertBatches(false)})
    select held, (select coalesce(json_agg(made), '[]') from made) as made from fence`;
}

export function createDocumentStore(database: Database): DocumentStore {
  return {
    async claim(topic, partition) {
      const [{ epoch }] = await database
        .insert(partitions)
        .values({ topic, partition, epoch: 1 })
        .onConflictDoUpdate({
          target: [partitions.topic, partitions.partition],
          set: { epoch: sql`${partitions.epoch} + 1` },
        })
        .returning();
      return epoch;
    },

    async store(changes, guard) {
      const ordered = changes.toSorted((a, b) => (a.id < b.id ? -1 : 1));
      type Row = { held: boolean; made: (BatchTicket & { size: number })[] };
      const [{ held, made }] = (await database.execute<Row>(storeChanges(ordered, guard))).rows;
      if (!held) throw new KeywordError('CONFLICT', 'another ingest has taken over a partition');
      return { accepted: made.reduce((sum, { size }) => sum + size, 0), batches: made };
    },

    async republish(ids, { background = false } = {}) {
      // The topic is ahead of the table after a restore from backup, and consumers must not see a revision twice.
      const { rows } = await database.execute<BatchTicket & Record<string, unknown>>(sql`
        with changed as (
          update ${documents} as old
          set revision = 1 + greatest(old.revision, (select revision from ${published} seen where seen.id = old.id))
          where id in (select id from ${documents} where id = any(${textArray(ids)}) order by id for update)
          returning id, revision, octet_length(content) as bytes
        )
        ${insertBatches(background)}`);
      return rows;
    },

    current: (ids) =>
      database
        .select(storedColumns)
        .from(documents)
        .where(sql`${documents.id} = any(${textArray(ids)})`),
  };
}
