import type { Vertices } from '../graph/vertices.ts';
import type { Settings, Top } from '../options.ts';
import type { Keyword } from '../records.ts';
import type { ScannedText } from '../text/scanned-text.ts';
import type { BlockList } from './block-list.ts';

/** How a list of keywords is cut. */
export interface Selection extends Pick<Settings, 'unit'> {
  top: Top;
  blockList: BlockList;
}

/** A way to find keywords, in two halves that can run in different processes. */
export interface Method {
  defaultTop: Top;
  /** The window of its graph-of-words, if it has one. */
  windowSize?: number;
  /** The words that enter the graph. */
  vertices(text: ScannedText): Vertices;
  /** The work on graphs, as numbers per vertex. Holds until the next call. */
  analyse(text: ScannedText, vertices: Vertices): Float32Array;
  rank(text: ScannedText, vertices: Vertices, analysis: Float32Array, selection: Selection): Keyword[];
}
