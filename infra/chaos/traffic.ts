import type { KeywordDocument } from '@keytruss/core';
import { abstract } from '../testing/fixtures.ts';
import type { Dice } from './dice.ts';

/** A stream of messages, and what the pipeline owes for it. */
export interface Traffic {
  /** `key<TAB>value`, in the order of sending. */
  lines: string[];
  /** By id, its newest valid input; null for a deletion. */
  newest: Map<string, KeywordDocument | null>;
  /** The lines that ingest must refuse. No two are alike. */
  bad: Set<string>;
  /** The ids whose newest document kills or hangs a worker that has `poison.cjs` loaded. */
  poisoned: Set<string>;
}

const MESSAGES_PER_ID = 4;
/** Ids are drawn from a window that moves on, so that later updates do not paper over what an early fault did. */
const WINDOW_IDS = 500;
const BAD_VALUES = [
  (serial: number) => `{"text": "cut off at ${serial}`,
  (serial: number) => `{"meta": {"neither title nor text": ${serial}}}`,
  (serial: number) => `{"text": "Septic shock.", "version": "draft ${serial}"}`,
  (serial: number) => `[${serial}]`,
];

/** Rapid updates, versions out of order, repeats, deletions of both kinds, returns and bad messages. */
export function createTraffic(dice: Dice, count: number): Traffic {
  const traffic: Traffic = { lines: [], newest: new Map(), bad: new Set(), poisoned: new Set() };
  const versions = new Map<string, number | undefined>();

  function send(id: string, version: number | undefined, document: KeywordDocument | null): void {
    const deletion = version === undefined && dice.below(2) ? '' : JSON.stringify({ id, deleted: true, version });
    traffic.lines.push(`${id}\t${document ? JSON.stringify(document) : deletion}`);
    if (version !== undefined && version < (versions.get(id) ?? 0)) return;
    versions.set(id, version);
    traffic.newest.set(id, document);
  }

  for (let serial = 0; serial < count; serial++) {
    const number = Math.floor(serial / MESSAGES_PER_ID) + dice.below(WINDOW_IDS);
    const id = `d${number}`;
    // Every third id has versions, but for the odd message.
    const version = number % 3 === 0 && dice.below(10) > 0 ? 1 + dice.below(6) : undefined;
    const earlier = traffic.newest.get(id);
    const percent = dice.below(100);
    if (percent < 1) {
      traffic.lines.push(`${id}\t${dice.pick(BAD_VALUES)(serial)}`);
      traffic.bad.add(traffic.lines[serial]);
    } else if (percent < 15) send(id, version, null);
    else if (percent < 20 && earlier) send(id, earlier.version, earlier);
    // The serial number comes back in the result, and tells any two messages apart.
    else send(id, version, { ...abstract(id, dice.below(35)), version, meta: { serial } });
  }
  return traffic;
}

/** Adds a document that kills a worker and one that hangs it: one under a new id, the other as an update. */
export function addPoison({ lines, poisoned }: Traffic, dice: Dice): void {
  for (const [turn, kind] of dice.shuffled(['CRASH', 'HANG']).entries()) {
    const id = `poison-${kind}`;
    const at = dice.below(lines.length);
    lines.splice(at, 0, `${id}\t${JSON.stringify({ id, text: `Iron deficiency. POISON-${kind}` })}`);
    if (turn === 1) lines.splice(dice.below(at), 0, `${id}\t${JSON.stringify(abstract(id))}`);
    poisoned.add(id);
  }
}
