import { KeywordError } from '@keytruss/core';
import type { RecordOptions } from '@keytruss/formats';
import { readChange } from './changes.ts';
import { INGEST_STAGE } from './ingest-stage.ts';
import { checkId, type DeadLetter } from './messages.ts';
import type { DocumentStore } from './ports.ts';

/**
 * Puts a dead letter back into the pipeline; gives the reason if it cannot go. It never overwrites a newer revision:
 * a message goes straight to the store, as of the time that it first came, and a document that failed at a later
 * stage is published as it is now.
 */
export async function replayLetter(
  documents: DocumentStore,
  letter: DeadLetter & { createdAt: string },
  options: RecordOptions,
): Promise<string | undefined> {
  try {
    if (letter.stage === INGEST_STAGE) {
      const { accepted } = await documents.store([readChange(letter, options)], { asOf: letter.createdAt });
      return accepted > 0 ? undefined : 'the stored document is the same or newer';
    }
    const batches = await documents.republish([checkId(letter.key?.toString() ?? '')]);
    return batches.length > 0 ? undefined : 'no stored document has its id';
  } catch (error) {
    if (error instanceof KeywordError) return error.message;
    throw error;
  }
}
