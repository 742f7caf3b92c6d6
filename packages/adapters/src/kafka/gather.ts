import { setImmediate as nextTurn } from 'node:timers/promises';

/** Joins the items given in one turn of the event loop, or while `handle` is busy, into one call of it. */
export function gather<Item>(handle: (items: Item[]) => Promise<void>): (item: Item) => Promise<void> {
  let waiting: Item[] = [];
  let latest = Promise.resolve();
  return (item) => {
    if (waiting.push(item) === 1) {
      // The earlier call's failure has gone to its own callers.
      latest = Promise.allSettled([latest, nextTurn()]).then(() => {
        const items = waiting;
        waiting = [];
        return handle(items);
      });
    }
    return latest;
  };
}
