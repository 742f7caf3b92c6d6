import { printable } from '@keytruss/pipeline/printable';
import type { DeadLetter, DeadLetterSink, OutgoingMessage } from '@keytruss/pipeline/stream';
import { storeDeadLetters } from '../postgres/index.ts';
import type { ServiceContext } from './run-services.ts';

const MAX_REASON_LENGTH = 1000;
const MAX_LOGGED_PER_CALL = 10;

/** A reason may quote the bad input, and Postgres refuses NUL. */
function withCleanReason(letter: DeadLetter): DeadLetter {
  return { ...letter, reason: printable(letter.reason.slice(0, MAX_REASON_LENGTH)) };
}

function messageOf({ key, value, stage, source, code, reason }: DeadLetter): OutgoingMessage {
  return { key, value, headers: { stage, source, code, reason } };
}

/** Keeps dead letters whole in Postgres, and copies them to their topic: without the bytes, if those are too many. */
export async function openDeadLetterSink(context: ServiceContext): Promise<DeadLetterSink> {
  const [database, kafka] = await Promise.all([context.database(), context.kafka()]);
  const write = kafka.writer(context.config.deadLettersTopic);
  return async (given) => {
    const letters = given.map(withCleanReason);
    await storeDeadLetters(database, letters);
    const tooLarge = await write(letters.map(messageOf));
    const omitted = 'too large for this topic; see keytruss dead-letters';
    await write(tooLarge.map(({ headers }) => ({ key: null, value: '', headers: { ...headers, omitted } })));
    for (const { stage } of letters) context.metrics.count(stage, 'dead-lettered', 1);
    for (const { stage, source, reason } of letters.slice(0, MAX_LOGGED_PER_CALL)) {
      context.log.warn({ stage, source, reason }, 'dead letter');
    }
  };
}
