import type { SightingStore } from '@keytruss/pipeline/stream';
import { sql } from 'drizzle-orm';
import { type Database, textArray } from './database.ts';
import { published } from './schema.ts';

export function createSightingStore(database: Database): SightingStore {
  return {
    async record(sightings) {
      const ids = textArray(sightings.map(({ id }) => id));
      const { rows } = await database.execute<{ id: string }>(sql`
        with kept as (
          insert into ${published} as old (id, revision, model, keys)
          select unnest(${ids}), unnest(${sql.param(sightings.map(({ revision }) => revision))}::bigint[]),
            unnest(${textArray(sightings.map(({ model }) => model))}),
            unnest(${textArray(sightings.map(({ keys }) => keys))})
          on conflict (id) do update set revision = excluded.revision, model = excluded.model, keys = excluded.keys
          where excluded.revision >= old.revision
          returning id
        )
        select unnest(${ids}) as id except select id from kept`);
      return rows.map(({ id }) => id);
    },
  };
}
