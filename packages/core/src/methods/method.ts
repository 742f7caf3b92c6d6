import type { Vertices } from '../graph/vertices.ts';
import type { Settings, Top } from '../options.ts';
import type { Keyword } from '../records.ts';
import type { ScannedText } from '../text/scanned-text.ts';

/** How a list of keywords is cut. */
export interface Selection extends Pick<Settings, 'unit' | 'minScore'> {
  top: Top;
  blockedKeys: ReadonlySet<string>;
}

/** A way to find keywords, in two halves that can run in different processes. */
export interface Method {
  defaultTop: Top;
  /** The words that enter the graph. */
  vertices(text: ScannedText): Vertices;
  /** The work on graphs, as numbers per vertex. Holds until the next call. */
  analyse(text: ScannedText, vertices: Vertices): Float32Array;
  rank(text: ScannedText, vertices: Vertices, analysis: Float32Array, selection: Selection): Keyword[];
}
