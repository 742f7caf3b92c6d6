import { KeywordError } from '@keytruss/core';
import type { RecordOptions } from '@keytruss/formats';
import { type Change, newestChanges, readChange } from './changes.ts';
import { type DeadLetter, deadLetterOf, hasStandardShape, type Message } from './messages.ts';
import type { DeadLetterSink, DocumentStore, WriteGuard } from './ports.ts';

export const INGEST_STAGE = 'ingest';

/** Makes messages durable: each as a change in the store or as a dead letter. Then their offsets may be committed. */
export function createIngestStage(
  documents: DocumentStore,
  deadLetters: DeadLetterSink,
  options: RecordOptions,
): (messages: readonly Message[], guard: WriteGuard) => ReturnType<DocumentStore['store']> {
  return async (messages, guard) => {
    const changes: Change[] = [];
    const letters: DeadLetter[] = [];
    for (const message of messages) {
      try {
        changes.push(
          readChange({ key: message.key, value: message.value, standard: hasStandardShape(message) }, options),
        );
      } catch (error) {
        // Reading depends on the bytes alone, so trying again would only block the partition.
        const code = error instanceof KeywordError ? error.code : 'INVALID_RECORD';
        letters.push(deadLetterOf(INGEST_STAGE, message, code, (error as Error).message));
      }
    }
    // Letters first: a replay yields to documents stored after its letter, and these may be newer.
    await deadLetters(letters);
    return documents.store(newestChanges(changes), guard);
  };
}
