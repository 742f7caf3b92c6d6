import { once } from 'node:events';
import { KeywordError } from '@keytruss/core';
import { type Message, persist } from '@keytruss/pipeline/stream';
import type { Admin, EachBatchPayload, Kafka } from 'kafkajs';
import type { Logger } from 'pino';
import { rootCause } from '../failures.ts';
import { gather } from './gather.ts';

export interface ConsumeOptions {
  topic: string;
  group: string;
  /** How long the broker may wait for more records, to fill a batch. */
  lingerMs: number;
  /** Stops the consumer. */
  signal: AbortSignal;
  /** Called for a newly assigned partition. Kafka then confirms that it is still ours, before `handle` sees it. */
  claim?(partition: number): Promise<void>;
  /**
   * Gets what one fetch brought, in order within each partition, one call at a time; the offsets are committed when
   * it resolves. It may take any time, since heartbeats go on, but should give up when `interrupted` aborts: on a stop
   * or a rebalance. A failure is retried, except that a final `KeywordError` starts over from the committed offsets.
   */
  handle(messages: Message[], interrupted: AbortSignal): Promise<void>;
}

export interface SessionLink {
  client: Kafka;
  admin: Admin;
  log: Logger;
  sessionTimeoutMs: number;
}

/** Our time as a member of one generation of the group. */
interface Membership {
  claimed: Set<number>;
  committedAt: number;
  isOver: boolean;
}

const HEARTBEAT_MS = 500;
/** After so long without a commit, the topic may have been deleted and made again without our noticing. */
const LONG_GAP_MS = 2000;

/** Kafka drops a deleted topic's offsets. Committing ours to its successor would skip that one's first records. */
async function checkNotRecreated(admin: Admin, options: ConsumeOptions, claimed: Set<number>): Promise<void> {
  const [{ partitions }] = await admin.fetchOffsets({ groupId: options.group, topics: [options.topic] });
  if (partitions.some(({ partition, offset }) => offset === '-1' && claimed.has(partition))) {
    throw new KeywordError('CONFLICT', `the offsets of ${options.topic} are gone, so it is read from its start`);
  }
}

async function handleFetch(
  { admin, log }: SessionLink,
  options: ConsumeOptions,
  membership: Membership,
  payloads: EachBatchPayload[],
  interrupted: AbortSignal,
): Promise<void> {
  const { topic } = options;
  const [first] = payloads;
  const keepTrying = (task: () => Promise<unknown>): Promise<unknown> =>
    persist(task, interrupted, (err) => log.warn({ err, topic }, 'a batch failed, and will be tried again'));

  const unclaimed = payloads.map(({ batch }) => batch).filter(({ partition }) => !membership.claimed.has(partition));
  if (unclaimed.length > 0) {
    for (const { partition } of unclaimed) await keepTrying(async () => options.claim?.(partition));
    // Only a current member can commit. So whoever gets the partition next also claims it after us.
    const partitions = unclaimed.map(({ partition, messages }) => ({ partition, offset: messages[0].offset }));
    await first.commitOffsetsIfNecessary({ topics: [{ topic, partitions }] });
    for (const { partition } of unclaimed) membership.claimed.add(partition);
  }
  if (membership.isOver) return;

  const messages = payloads.flatMap(({ batch: { partition, messages } }) =>
    messages.map(({ offset, key, value, headers }) => ({ topic, partition, offset, key, value, headers })),
  );
  await keepTrying(() => options.handle(messages, interrupted));

  if (Date.now() - membership.committedAt > LONG_GAP_MS) await checkNotRecreated(admin, options, membership.claimed);
  if (membership.isOver) return;
  for (const payload of payloads) payload.resolveOffset(payload.batch.lastOffset());
  await first.commitOffsetsIfNecessary(first.uncommittedOffsets());
  membership.committedAt = Date.now();
}

/** Consumes until the signal. Rejects if the consumer breaks, or must start over from the committed offsets. */
export async function runSession(link: SessionLink, options: ConsumeOptions): Promise<void> {
  const consumer = link.client.consumer({
    groupId: options.group,
    sessionTimeout: link.sessionTimeoutMs,
    heartbeatInterval: link.sessionTimeoutMs / 10,
    allowAutoTopicCreation: false,
    minBytes: 256 * 1024,
    maxWaitTimeInMs: options.lingerMs,
    // The broker sends a larger record all the same, when it is first in line.
    maxBytes: 4 * 1024 * 1024,
    retry: { retries: 3, restartOnFailure: async () => false },
  });
  const session = new AbortController();
  let interruption = new AbortController();
  session.signal.addEventListener('abort', () => interruption.abort());
  const ended = once(session.signal, 'abort');
  const stop = (): void => session.abort();
  options.signal.addEventListener('abort', stop);

  let membership: Membership = { claimed: new Set(), committedAt: 0, isOver: true };
  consumer.on(consumer.events.GROUP_JOIN, ({ payload }) => {
    membership.isOver = true;
    membership = { claimed: new Set(), committedAt: 0, isOver: false };
    link.log.info({ group: options.group, partitions: payload.memberAssignment }, 'joined the group');
  });
  consumer.on(consumer.events.CRASH, ({ payload }) => session.abort(payload.error));

  const submit = gather(async (fetched: { payload: EachBatchPayload; during: Membership }[]) => {
    const payloads = fetched.filter(({ during }) => !during.isOver).map(({ payload }) => payload);
    if (payloads.length === 0 || session.signal.aborted) return;
    const current = new AbortController();
    interruption = current;
    const heart = setInterval(() => void payloads[0].heartbeat().catch(() => current.abort()), HEARTBEAT_MS);
    try {
      await handleFetch(link, options, membership, payloads, current.signal);
    } catch (error) {
      // What is not resolved is fetched again. kafkajs meets a rebalance at its next heartbeat, and rejoins.
      if (error instanceof KeywordError && !current.signal.aborted) session.abort(error);
      else if (!current.signal.aborted) throw error;
    } finally {
      clearInterval(heart);
    }
  });

  try {
    options.signal.throwIfAborted();
    await consumer.connect();
    await consumer.subscribe({ topic: options.topic, fromBeginning: true });
    await consumer.run({
      eachBatchAutoResolve: false,
      // Commits past transaction markers too, which never reach the handler.
      autoCommitThreshold: 1,
      // All of a fetch's partitions at once, for `gather` to join.
      partitionsConsumedConcurrently: 128,
      eachBatch: (payload) => submit({ payload, during: membership }),
    });
    await ended;
  } finally {
    options.signal.removeEventListener('abort', stop);
    await consumer.disconnect();
  }
  if (!options.signal.aborted) throw new KeywordError('UNAVAILABLE', rootCause(session.signal.reason).message);
}
