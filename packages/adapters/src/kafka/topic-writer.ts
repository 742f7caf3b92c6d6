import type { OutgoingMessage, TopicWriter } from '@keytruss/pipeline/stream';
import { rootCause } from '../failures.ts';

/** Just under Kafka's default limit on a batch. */
const REQUEST_BYTES = 1_000_000;
const FRAMING_BYTES = 64;
const TOO_LARGE = ['MESSAGE_TOO_LARGE', 'RECORD_LIST_TOO_LARGE'];

function sizeOf({ key, value, headers = {} }: OutgoingMessage): number {
  const parts = [key, value, ...Object.values(headers)];
  return parts.reduce((sum, part) => sum + Buffer.byteLength(part ?? ''), FRAMING_BYTES);
}

/** Cuts messages into requests by size. A topic with a lower limit teaches us to cut smaller. */
export function createTopicWriter(send: (messages: OutgoingMessage[]) => Promise<unknown>): TopicWriter {
  let budget = REQUEST_BYTES;
  return async (messages) => {
    const tooLarge = [];
    const sizes = messages.map(sizeOf);
    for (let start = 0; start < messages.length; ) {
      let end = start + 1;
      let bytes = sizes[start];
      while (end < messages.length && bytes + sizes[end] <= budget) bytes += sizes[end++];
      try {
        await send(messages.slice(start, end));
      } catch (error) {
        if (!TOO_LARGE.includes(String(rootCause(error).type))) throw error;
        if (end - start > 1) {
          budget = Math.min(budget, bytes / 2);
          continue;
        }
        tooLarge.push(messages[start]);
      }
      start = end;
    }
    return tooLarge;
  };
}
