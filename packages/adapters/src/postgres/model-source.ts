import { KeywordError } from '@keytruss/core';
import type { ModelSource } from '@keytruss/pipeline/stream';
import { eq, sql } from 'drizzle-orm';
import type { Database } from './database.ts';
import { addModel } from './model-registry.ts';
import { activeModel, models } from './schema.ts';

export function createModelSource(database: Database): ModelSource {
  return {
    async activeId(fallback) {
      const [stored] = await database
        .select({ id: models.id })
        .from(models)
        .where(eq(models.id, sql`coalesce((select model_id from ${activeModel}), ${fallback.id})`));
      if (stored) return stored.id;
      await addModel(database, fallback.bytes);
      return fallback.id;
    },

    async bytes(id) {
      const [stored] = await database.select({ bytes: models.bytes }).from(models).where(eq(models.id, id));
      if (!stored) throw new KeywordError('INVALID_MODEL', `there is no model ${id} in the database`);
      return stored.bytes;
    },
  };
}

/** The promoted model, if there is one, and the seconds since it was stored. */
export async function describeActiveModel(database: Database): Promise<{ id: string; ageSeconds: number } | undefined> {
  const [active] = await database
    .select({ id: models.id, ageSeconds: sql`extract(epoch from now() - ${models.createdAt})`.mapWith(Number) })
    .from(activeModel)
    .innerJoin(models, eq(models.id, activeModel.modelId));
  return active;
}
