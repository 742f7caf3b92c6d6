import type { ScoreJob } from './messages.ts';
import type { BatchStore, Sighting } from './ports.ts';
import type { StepRunner } from './step-processes.ts';
import { sightingOf } from './watch-stage.ts';

export interface TrialStore {
  /** Has each id published again, in the background, unless the topic is known to hold its revision with these keys. */
  republishChanged(trials: readonly Sighting[]): Promise<void>;
}

/**
 * Ranks a batch of a rescoring, and publishes nothing. What changed goes through the pipeline again under a new
 * revision, so that it is delivered, and wins, like any other change. So does what failed, to become a dead letter.
 */
export function createTrialStage(
  batches: BatchStore,
  run: StepRunner,
  store: TrialStore,
): (job: ScoreJob) => Promise<void> {
  return async (job) => {
    const analyses = new Map(job.analyses);
    const documents = await batches.documents(job.batchId);
    const analysed = documents.flatMap(({ id, revision, content }) => {
      const analysis = analyses.get(id);
      return content !== null && typeof analysis === 'string' ? { id, revision, content, analysis } : [];
    });
    const outcomes = await run('rank', job.extraction, analysed);
    const results = new Map(analysed.map(({ id }, at) => [id, outcomes[at]]));
    await store.republishChanged(
      documents.map(({ id, revision }) => {
        const result = results.get(id);
        return sightingOf({ id, revision, result: typeof result === 'string' ? JSON.parse(result) : undefined });
      }),
    );
    await batches.finish(job.batchId);
  };
}
