import { createRequire } from 'node:module';
import { rootCause } from '../failures.ts';

// These reach into kafkajs, which is no longer maintained; package.json pins its version.
const require = createRequire(import.meta.url);

interface RequestQueue {
  pending: unknown[];
}

interface FetchedPartition {
  abortedTransactions: { producerId: string; firstOffset: string }[];
  messages: { offset: string; isControlRecord: boolean; batchContext: { producerId: string } }[];
}

interface Cluster {
  retrier(attempt: (giveUp: (error: unknown) => void) => Promise<unknown>): Promise<unknown>;
  refreshMetadata(): Promise<void>;
}

const CHANGE_OF_LEADER = new Set<unknown>(['NOT_LEADER_FOR_PARTITION', 'LEADER_NOT_AVAILABLE', 'OFFSET_NOT_AVAILABLE']);

/** kafkajs polls its request queue a thousand times a second even when that is empty. */
function stopIdlePolling(): void {
  const { prototype } = require('kafkajs/src/network/requestQueue');
  const schedule = prototype.scheduleCheckPendingRequests;
  prototype.scheduleCheckPendingRequests = function (this: RequestQueue): void {
    if (this.pending.length > 0) schedule.call(this);
  };
}

/**
 * Marks the records of aborted transactions as control records, which kafkajs skips. Its own filter lets some through
 * when transactions interleave: it takes the broker's list as sorted by first offset, and opens one a record.
 */
function hideAborted(partition: FetchedPartition): void {
  const unopened = partition.abortedTransactions.toSorted((a, b) => Number(b.firstOffset) - Number(a.firstOffset));
  const aborting = new Set<string>();
  for (const message of partition.messages) {
    for (
      let next = unopened.at(-1);
      next && Number(next.firstOffset) <= Number(message.offset);
      next = unopened.at(-1)
    ) {
      aborting.add(next.producerId);
      unopened.pop();
    }
    if (message.isControlRecord) aborting.delete(message.batchContext.producerId);
    else message.isControlRecord = aborting.has(message.batchContext.producerId);
  }
  partition.abortedTransactions = [];
}

function filterAbortedRecords(): void {
  const { prototype } = require('kafkajs/src/broker');
  const fetch = prototype.fetch;
  prototype.fetch = async function (this: unknown, request: unknown): Promise<unknown> {
    const response: { responses: { partitions: FetchedPartition[] }[] } = await fetch.call(this, request);
    for (const { partitions } of response.responses) partitions.forEach(hideAborted);
    return response;
  };
}

/** Asked for a topic's offsets while a leader is new or has moved, kafkajs gives up, and next asks the same broker. */
function followLeaders(): void {
  const { prototype } = require('kafkajs/src/cluster');
  const fetchOffsets = prototype.fetchTopicsOffset;
  prototype.fetchTopicsOffset = function (this: Cluster, topics: unknown): Promise<unknown> {
    return this.retrier(async (giveUp) => {
      try {
        return await fetchOffsets.call(this, topics);
      } catch (error) {
        if (!CHANGE_OF_LEADER.has(rootCause(error).type)) return giveUp(error);
        await this.refreshMetadata();
        throw error;
      }
    });
  };
}

let isFixed = false;

export function fixKafkajs(): void {
  if (isFixed) return;
  isFixed = true;
  stopIdlePolling();
  filterAbortedRecords();
  followLeaders();
}
