import type { Shell } from '../graph/levels.ts';
import type { Pattern } from '../graphlets/patterns.ts';
import type { MethodName, Settings } from '../options.ts';
import type { Feature } from '../ranker/features.ts';
import type { Keyword, KeywordDocument, KeywordResult } from '../records.ts';

export type Span = Pick<Keyword, 'field' | 'start' | 'end'>;

export interface FeatureLift extends Feature {
  /** The log-odds that the keyword would lose if this feature were at the median of the document's best candidates. */
  lift: number;
}

export interface Graphlet extends Pattern {
  /** Pairs of places in `words`. */
  edges: readonly (readonly [number, number])[];
}

/** A keyword, and whether it is among the document's known ones. */
export interface Match extends Pick<Keyword, 'text' | 'key'> {
  known: boolean;
}

export interface ExplainedKeyword extends Keyword, Match {
  occurrences: Span[];
  /** The keys of its words, as the graph's nodes have them. */
  words: string[];
  /** Those that moved it most, either way, the greatest lift first. Only the ranker's best phrases have any. */
  features: FeatureLift[];
  /** The model's graphlets around its words that speak most for a keyword. */
  graphlets: Graphlet[];
}

export interface GraphNode {
  key: string;
  label: string;
  frequency: number;
  /** Its core or truss number, in the decomposition of the options. */
  level: number;
  coreRank: number;
  /** From 0 to 1. */
  x: number;
  y: number;
}

export interface GraphView {
  /** The innermost words first. Of a large graph, only those. */
  nodes: GraphNode[];
  /** Two places in `nodes`, and the weight. */
  edges: [number, number, number][];
  /** The words of the whole graph. */
  order: number;
  /** Those of the whole graph, from the main core or truss down. */
  shells: Shell[];
  /** The lowest level that each rule keeps. */
  cuts: Record<'main' | 'dens' | 'inf', number>;
}

/** Why a document has its keywords. Plain JSON. */
export interface Explanation extends KeywordResult {
  document: Partial<KeywordDocument>;
  settings: Settings;
  keywords: ExplainedKeyword[];
  /** The document's own keywords, and whether each was extracted. */
  known: { text: string; found: boolean }[];
  /** The scores of the best candidates, on past those that were kept. */
  scores: number[];
  graph: GraphView;
  /** What each method finds with the same options. */
  methods: { method: MethodName; keywords: Match[] }[];
}
