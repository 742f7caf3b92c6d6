import type { Figures } from '@keytruss/core';
import { desc, isNotNull } from 'drizzle-orm';
import type { Database } from './database.ts';
import { listModels } from './model-registry.ts';
import { retrainings } from './schema.ts';

export interface PastModel {
  id: string;
  /** When it was stored, in milliseconds since 1970. */
  at: number;
  figures: Figures | null;
  /** `active`, or how the run that made it ended; null for one that was imported. */
  state: string | null;
}

const RUNS_READ = 200;

/** The stored models, and the pruned ones that recent runs made. Newest first. */
export async function modelHistory(database: Database): Promise<PastModel[]> {
  const { id, finishedAt, state, report } = retrainings;
  const runs = await database
    .select({ finishedAt, state, report })
    .from(retrainings)
    .where(isNotNull(report))
    .orderBy(desc(id))
    .limit(RUNS_READ);
  const history = new Map<string, PastModel>();
  for (const { finishedAt: end, state: verdict, report: made } of runs) {
    if (!made || !end) continue;
    history.set(made.modelId, { id: made.modelId, at: end.getTime(), figures: made.manifest.figures, state: verdict });
  }
  for (const model of await listModels(database)) {
    const { createdAt, manifest, active, verdict } = model;
    history.set(model.id, {
      id: model.id,
      at: createdAt.getTime(),
      figures: manifest.figures,
      state: active ? 'active' : verdict,
    });
  }
  return [...history.values()].sort((a, b) => b.at - a.at);
}
