import type { CorpusStatistics } from '../model/tables.ts';
import type { ScannedText } from '../text/scanned-text.ts';
import { forEachGraphlet } from './enumerate.ts';
import { buildNeighbourGraph } from './neighbour-graph.ts';

const BATCH = 256;

const keys = new Int32Array(4 * BATCH);
const pivots = new Int32Array(BATCH);

/** Visits each graphlet of a text that a corpus knows, with its pivot's term and its row in the graphlet table. */
export function forEachKnownGraphlet(
  text: ScannedText,
  { tables, hubs }: CorpusStatistics,
  visit: (pivot: number, row: number) => void,
): void {
  let count = 0;
  const lookUp = (): void => {
    const rows = tables.graphlets.findAll(keys, count);
    for (let at = 0; at < count; at++) if (rows[at] >= 0) visit(pivots[at], rows[at]);
    count = 0;
  };
  forEachGraphlet(buildNeighbourGraph(text, hubs), tables.pairs, (pivot, k0, k1, k2, k3) => {
    keys[4 * count] = k0;
    keys[4 * count + 1] = k1;
    keys[4 * count + 2] = k2;
    keys[4 * count + 3] = k3;
    pivots[count++] = pivot;
    if (count === BATCH) lookUp();
  });
  lookUp();
}
