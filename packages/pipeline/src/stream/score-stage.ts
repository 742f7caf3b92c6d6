import type { ErrorCode } from '@keytruss/core';
import type { DeadLetter, OutgoingMessage, ScoreJob, StoredDocument } from './messages.ts';
import type { BatchStore, DeadLetterSink, TopicWriter } from './ports.ts';
import type { StepRunner } from './step-threads.ts';

export interface ScoreReport {
  published: number;
  /** From when the batch was stored until now, unless it had been finished before. */
  latencySeconds?: number;
}

export function letterOf(stage: string, document: StoredDocument, code: ErrorCode, reason: string): DeadLetter {
  const value = document.content === null ? null : Buffer.from(document.content);
  return { stage, source: `revision ${document.revision}`, code, reason, key: Buffer.from(document.id), value };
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
    const messages: (OutgoingMessage & { document: StoredDocument })[] = [];
    const letters: DeadLetter[] = [];
    const analysed: (StoredDocument & { content: string; analysis: string })[] = [];
    const send = (document: StoredDocument, value: string | null): void => {
      messages.push({ key: document.id, value, headers: { revision: String(document.revision) }, document });
    };

    // Read again, to leave out what has changed while the job waited.
    for (const document of await batches.documents(job.batchId)) {
      const analysis = analyses.get(document.id);
      if (document.content === null) send(document, null);
      else if (analysis === undefined) throw new Error(`the job of batch ${job.batchId} lacks a document`);
      else if (typeof analysis === 'string') analysed.push({ ...document, content: document.content, analysis });
      else letters.push(letterOf('graph-worker', document, 'INVALID_RECORD', analysis.failure));
    }

    // Not the active model: a promotion may have come since these graphs were built.
    for (const [at, outcome] of (await run('rank', job.extraction, analysed)).entries()) {
      if (typeof outcome === 'string') send(analysed[at], outcome);
      else letters.push(letterOf('scorer', analysed[at], 'INVALID_RECORD', outcome.failure));
    }

    const tooLarge = await publish(messages);
    for (const { document } of tooLarge) {
      letters.push(letterOf('scorer', document, 'RECORD_TOO_LARGE', 'its result is too large for the keywords topic'));
    }
    await deadLetters(letters);
    return { published: messages.length - tooLarge.length, latencySeconds: await batches.finish(job.batchId) };
  };
}
