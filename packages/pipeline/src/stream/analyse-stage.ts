import { type Extraction, SCORE_JOB_FORMAT, type ScoreJob } from './messages.ts';
import type { BatchStore } from './ports.ts';
import type { StepRunner } from './step-processes.ts';

/** Builds and decomposes the graphs of a batch. Gives the scorer's job, or none if the batch is done already. */
export function createAnalyseStage(
  batches: BatchStore,
  currentExtraction: () => Promise<Extraction>,
  run: StepRunner,
): (batchId: string) => Promise<ScoreJob | undefined> {
  return async (batchId) => {
    const extraction = await batches.pin(batchId, await currentExtraction());
    if (extraction === undefined) return undefined;
    const documents = await batches.documents(batchId);
    const live = documents.flatMap(({ id, revision, content }) => (content === null ? [] : { id, revision, content }));
    const outcomes = await run('analyse', extraction, live);
    return { format: SCORE_JOB_FORMAT, batchId, extraction, analyses: live.map(({ id }, at) => [id, outcomes[at]]) };
  };
}
