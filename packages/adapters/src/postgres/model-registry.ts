import { decodeModel, KeywordError, type ModelManifest } from '@keytruss/core';
import type { Activation, RetrainingState } from '@keytruss/pipeline/learning';
import { desc, eq, sql } from 'drizzle-orm';
import { type Database, textArray } from './database.ts';
import { activeModel, batches, graphlets, models, retrainings } from './schema.ts';

export type Transaction = Parameters<Parameters<Database['transaction']>[0]>[0];

export interface StoredModel {
  id: string;
  createdAt: Date;
  active: boolean;
  manifest: ModelManifest;
  /** How the latest run that made it ended; null if none did. */
  verdict: RetrainingState | null;
}

const activationColumns = { modelId: activeModel.modelId, pinned: activeModel.pinned };

/** Postgres ends the transaction of a process that freezes, so that its locks stop no one for long. */
export function inTransaction<Value>(database: Database, work: (tx: Transaction) => Promise<Value>): Promise<Value> {
  return database.transaction(async (tx) => {
    await tx.execute(sql`set local idle_in_transaction_session_timeout = '15s'`);
    return work(tx);
  });
}

export async function readActivation(database: Database): Promise<Activation> {
  const [activation] = await database.select(activationColumns).from(activeModel);
  return activation ?? { modelId: null, pinned: false };
}

/** Changes of the active model take turns, by this lock. */
export async function lockActivation(tx: Transaction): Promise<Activation> {
  const [activation] = await tx
    .insert(activeModel)
    .values({})
    .onConflictDoUpdate({ target: activeModel.single, set: { single: true } })
    .returning(activationColumns);
  return activation;
}

async function setActive(tx: Transaction, modelId: string | null): Promise<void> {
  if (modelId !== null && (await tx.$count(models, eq(models.id, modelId))) === 0) {
    throw new KeywordError('INVALID_MODEL', `there is no model ${modelId} in the database; see keytruss models`);
  }
  await tx.update(activeModel).set({ modelId, activatedAt: sql`now()` });
}

/** Makes a model active, and remembers the one that it replaces. `current` is from `lockActivation`. */
export async function activate(tx: Transaction, id: string, current: Activation): Promise<void> {
  if (id === current.modelId) return;
  await setActive(tx, id);
  await tx.update(models).set({ replacedId: current.modelId }).where(eq(models.id, id));
}

export async function addModel(database: Database | Transaction, bytes: Uint8Array): Promise<void> {
  const { id, manifest } = decodeModel(bytes);
  await database
    .insert(models)
    .values({ id, manifest, bytes: Buffer.from(bytes) })
    .onConflictDoNothing();
}

/** Newest first. */
export function listModels(database: Database): Promise<StoredModel[]> {
  const verdict = sql<RetrainingState | null>`(
    select state from ${retrainings} run where report ->> 'modelId' = models.id order by run.id desc limit 1)`;
  const active = sql<boolean>`exists (select from ${activeModel} where model_id = models.id)`;
  return database
    .select({ id: models.id, createdAt: models.createdAt, active, verdict, manifest: models.manifest })
    .from(models)
    .orderBy(desc(models.createdAt));
}

/** Promotes a model past the gate. A pin stays as it is. */
export function promoteModel(database: Database, id: string): Promise<Activation> {
  return inTransaction(database, async (tx) => {
    const current = await lockActivation(tx);
    await activate(tx, id, current);
    return { ...current, modelId: id };
  });
}

/** Goes back to a model, by default the one that the active one replaced, and pins it. */
export function rollBackModel(database: Database, id?: string): Promise<Activation> {
  return inTransaction(database, async (tx) => {
    const { modelId: activeId } = await lockActivation(tx);
    const [active] = activeId
      ? await tx.select({ replacedId: models.replacedId }).from(models).where(eq(models.id, activeId))
      : [];
    const modelId = id ?? active?.replacedId;
    if (modelId === undefined) throw new KeywordError('CONFLICT', 'no model is promoted, so none can be rolled back');
    await setActive(tx, modelId);
    await tx.update(activeModel).set({ pinned: true });
    return { modelId, pinned: true };
  });
}

export async function unpinModel(database: Database): Promise<Activation> {
  await database.update(activeModel).set({ pinned: false });
  return readActivation(database);
}

/**
 * Removes all models but the newest, those named, and those in use: the active one, the one that a rollback would
 * restore, that of the graphlets table, and those of unfinished batches. Foreign keys stop it if one comes into use.
 */
export async function pruneModels(database: Database, newest: number, named: readonly string[]): Promise<void> {
  await database.execute(sql`
    delete from ${models} where id in (
      (select id from ${models} order by created_at desc offset ${newest})
      except select unnest(${textArray(named)})
      except select unnest(array[id, replaced_id]) from ${models} join ${activeModel} on id = model_id
      except (select model_id from ${graphlets} limit 1)
      except select model_id from ${batches}
    )`);
}
