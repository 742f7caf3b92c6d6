import type { ErrorCode, ModelManifest, Settings } from '@keytruss/core';
import type { Report, RetrainingState } from '@keytruss/pipeline/learning';
import { sql } from 'drizzle-orm';
import {
  bigint,
  boolean,
  check,
  customType,
  doublePrecision,
  index,
  integer,
  json,
  pgSchema,
  primaryKey,
  text,
  timestamp,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';

// Not exported, or drizzle-kit would create it a second time: the migrator has made it for its own table.
const keytruss = pgSchema('keytruss');

const bytea = customType<{ data: Buffer }>({ dataType: () => 'bytea' });

/** The newest accepted state of every id. A deleted id keeps its row, so that an older version cannot revive it. */
export const documents = keytruss.table('documents', {
  id: text().primaryKey(),
  revision: integer().notNull(),
  version: bigint({ mode: 'number' }),
  /** The document has known keywords, and so can be trained on. */
  labelled: boolean().notNull(),
  changedAt: timestamp('changed_at', { withTimezone: true }).notNull(),
  /** The document as JSON; null once deleted. Text, since only a reader with SQL needs it parsed. */
  content: text(),
});

/** The highest revision of each id that the watcher has read back from the keywords topic. */
export const published = keytruss.table('published', {
  id: text().primaryKey(),
  revision: bigint({ mode: 'number' }).notNull(),
  model: text(),
  /** The keywords' keys, best first, a line each. */
  keys: text(),
});

export const models = keytruss.table('models', {
  id: text().primaryKey(),
  createdAt: timestamp('created_at', { withTimezone: true }).notNull().defaultNow(),
  /** A copy of the one in `bytes`. */
  manifest: json().notNull().$type<ModelManifest>(),
  /** The model that was active before this one's last promotion, to roll back to. */
  replacedId: text('replaced_id'),
  bytes: bytea().notNull(),
});

/** At most one row. Unless it names a model, graph-workers use their own model file. */
export const activeModel = keytruss.table(
  'active_model',
  {
    single: boolean().primaryKey().default(true),
    modelId: text('model_id').references(() => models.id),
    /** Set by a rollback: no retraining promotes its candidate. */
    pinned: boolean().notNull().default(false),
    activatedAt: timestamp('activated_at', { withTimezone: true }).notNull().defaultNow(),
  },
  (table) => [check('active_model_single', sql`${table.single}`)],
);

/** Revisions that are not yet on the keywords topic. This is the queue; Redis only hands it out. */
export const batches = keytruss.table('batches', {
  id: uuid().primaryKey().defaultRandom(),
  createdAt: timestamp('created_at', { withTimezone: true }).notNull().defaultNow(),
  background: boolean().notNull(),
  /** Of a rescoring: the results are compared with the published ones, and not published. */
  trial: boolean().notNull().default(false),
  size: integer().notNull(),
  /** Pinned by the first graph-worker. The reference keeps a model in use from being pruned. */
  modelId: text('model_id').references(() => models.id),
  settings: json().$type<Settings>(),
  ids: text().array().notNull(),
  revisions: integer().array().notNull(),
});

/** Only the ingest that holds a partition's latest epoch may write its documents. */
export const partitions = keytruss.table(
  'partitions',
  { topic: text().notNull(), partition: integer().notNull(), epoch: integer().notNull() },
  (table) => [primaryKey({ columns: [table.topic, table.partition] })],
);

/** At most one row, which names the pipeline that this database belongs to. */
export const owner = keytruss.table('owner', {
  single: boolean().primaryKey().default(true),
  keywordsTopic: text('keywords_topic').notNull(),
});

export const deadLetters = keytruss.table('dead_letters', {
  id: bigint({ mode: 'number' }).primaryKey().generatedAlwaysAsIdentity(),
  createdAt: timestamp('created_at', { withTimezone: true, mode: 'string' }).notNull().defaultNow(),
  /** A hash of the source and the bytes, so that a redelivered message is kept once. */
  fingerprint: text().notNull().unique(),
  stage: text().notNull(),
  source: text().notNull(),
  code: text().notNull().$type<ErrorCode>(),
  reason: text().notNull(),
  key: bytea(),
  value: bytea(),
  /** The value's fields are mapped already. */
  standard: boolean().notNull(),
});

/** Writes to the search index that have begun, and have not been seen to do no harm. */
export const indexWrites = keytruss.table('index_writes', {
  /** A hash of the writer and the revisions, so that the retries of one write share a row. */
  fingerprint: text().primaryKey(),
  startedAt: timestamp('started_at', { withTimezone: true }).notNull().defaultNow(),
  checkAt: timestamp('check_at', { withTimezone: true }).notNull(),
  ids: text().array().notNull(),
  revisions: integer().array().notNull(),
});

/** At most one row: the latest rescoring, which any process can carry on. */
export const rescoring = keytruss.table('rescoring', {
  single: boolean().primaryKey().default(true),
  /** The model that was active when it began. */
  modelId: text('model_id'),
  /** Republish every document, changed or not. */
  everything: boolean().notNull(),
  /** The last id that was put in a batch; null once all have been. */
  lastId: text('last_id'),
  checked: integer().notNull(),
  republished: integer().notNull(),
});

/** Every run of the miner. The index lets one run, and one wait. */
export const retrainings = keytruss.table(
  'retrainings',
  {
    id: integer().primaryKey().generatedAlwaysAsIdentity(),
    state: text().notNull().$type<RetrainingState>().default('waiting'),
    /** Above 1 if it repeats an interrupted run. */
    attempt: integer().notNull().default(1),
    step: text(),
    startedAt: timestamp('started_at', { withTimezone: true }),
    leaseUntil: timestamp('lease_until', { withTimezone: true }),
    finishedAt: timestamp('finished_at', { withTimezone: true }),
    reason: text(),
    report: json().$type<Report>(),
  },
  (table) => [uniqueIndex('retrainings_open').on(table.state).where(sql`${table.finishedAt} is null`)],
);

/** A run's copy of the labelled documents, in pages. Unlogged: a crash of Postgres empties it, and the run is repeated. */
export const snapshots = keytruss.table(
  'snapshots',
  { runId: integer('run_id').notNull(), page: integer().notNull(), content: text().notNull() },
  (table) => [index('snapshots_page').on(table.runId, table.page)],
);

/** The passes over a snapshot that a run is waiting for. Redis holds only their ids. */
export const countJobs = keytruss.table('count_jobs', {
  id: uuid().primaryKey().defaultRandom(),
  runId: integer('run_id').notNull(),
  /** The version of Keytruss that leads the run. It is the format of `task` and `result`, and no other may count. */
  codeVersion: text('code_version').notNull(),
  attempts: integer().notNull().default(0),
  task: bytea().notNull(),
  result: bytea(),
});

/** The frequent graphlets of the latest retraining's model, promoted or not, for people to query. */
export const graphlets = keytruss.table('graphlets', {
  modelId: text('model_id').notNull(),
  orbit: integer().notNull(),
  words: text().array().notNull(),
  support: integer().notNull(),
  keywordCount: integer('keyword_count').notNull(),
  otherCount: integer('other_count').notNull(),
  logOdds: doublePrecision('log_odds').notNull(),
});
