import {
  type DeadLetter,
  type Extraction,
  letterOf,
  type OutgoingMessage,
  type ScoreJob,
  type StoredDocument,
} from './messages.ts';
import type { BatchStore, DeadLetterSink, TopicWriter } from './ports.ts';
import type { StepRunner } from './step-processes.ts';

export interface ScoreReport {
  published: number;
  /** From when the batch was stored until now, unless it had been finished before. */
  latencySeconds?: number;
}

function messageOf(document: StoredDocument, value: string | null): OutgoingMessage & { document: StoredDocument } {
  return { key: document.id, value, headers: { revision: String(document.revision) }, document };
}

/**
 * Takes the place of an id's earlier record when its document cannot be processed. That record is of a text that
 * Postgres no longer has, so it could neither be indexed nor be published again after a late write.
 */
function emptyResult({ id, revision }: StoredDocument, { settings, modelId }: Extraction): string {
  const model = modelId ?? 'none';
  return JSON.stringify({ id, keywords: [], method: settings.method, model, warnings: ['dead-lettered'], revision });
}

/** Ranks a batch and publishes it: each document ends as a result, a tombstone or a dead letter. */
export function createScoreStage(
  batches: BatchStore,
  run: StepRunner,
  publish: TopicWriter,
  deadLetters: DeadLetterSink,
): (job: ScoreJob) => Promise<ScoreReport> {
  return async (job) => {
    const analyses = new Map(job.analyses);
    const messages: ReturnType<typeof messageOf>[] = [];
    const letters: DeadLetter[] = [];
    const emptied: OutgoingMessage[] = [];
    const analysed: (StoredDocument & { content: string; analysis: string })[] = [];
    const setAside: (...args: Parameters<typeof letterOf>) => void = (stage, document, code, reason) => {
      letters.push(letterOf(stage, document, code, reason));
      if (document.revision > 1) emptied.push(messageOf(document, emptyResult(document, job.extraction)));
    };

    // Read again, to leave out what has changed while the job waited.
    for (const document of await batches.documents(job.batchId)) {
      const analysis = analyses.get(document.id);
      if (document.content === null) messages.push(messageOf(document, null));
      else if (analysis === undefined) throw new Error(`the job of batch ${job.batchId} lacks a document`);
      else if (typeof analysis === 'string') analysed.push({ ...document, content: document.content, analysis });
      else setAside('graph-worker', document, 'INVALID_RECORD', analysis.failure);
    }

    // Not the active model: a promotion may have come since these graphs were built.
    for (const [at, outcome] of (await run('rank', job.extraction, analysed)).entries()) {
      if (typeof outcome === 'string') messages.push(messageOf(analysed[at], outcome));
      else setAside('scorer', analysed[at], 'INVALID_RECORD', outcome.failure);
    }

    const tooLarge = await publish(messages);
    for (const { document } of tooLarge) {
      setAside('scorer', document, 'RECORD_TOO_LARGE', 'its result is too large for the keywords topic');
    }
    await deadLetters(letters);
    await publish(emptied);
    return { published: messages.length - tooLarge.length, latencySeconds: await batches.finish(job.batchId) };
  };
}
