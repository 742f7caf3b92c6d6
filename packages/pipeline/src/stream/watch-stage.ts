import { type Message, type Publication, readPublication } from './messages.ts';
import type { DocumentStore, Sighting, SightingStore } from './ports.ts';

export function sightingOf({ id, revision, result }: Publication): Sighting {
  const keys = result?.keywords.map(({ key }) => key).join('\n');
  return { id, revision, model: result?.model ?? null, keys: keys ?? null };
}

/**
 * Reads back the keywords topic. No check can stop a scorer that froze from sending an old result when it wakes, so
 * an id whose revision went backwards on the topic is published again.
 */
export function createWatchStage(
  sightings: SightingStore,
  documents: DocumentStore,
): (messages: readonly Message[]) => Promise<{ republished: number; foreign: number }> {
  return async (messages) => {
    const highest = new Map<string, Sighting>();
    const stale = new Set<string>();
    let foreign = 0;
    for (const message of messages) {
      try {
        const sighting = sightingOf(readPublication(message));
        if (sighting.revision < (highest.get(sighting.id)?.revision ?? 0)) stale.add(sighting.id);
        else {
          highest.set(sighting.id, sighting);
          stale.delete(sighting.id);
        }
      } catch {
        foreign++;
      }
    }
    for (const id of await sightings.record([...highest.values()])) stale.add(id);
    if (stale.size > 0) await documents.republish([...stale]);
    return { republished: stale.size, foreign };
  };
}
