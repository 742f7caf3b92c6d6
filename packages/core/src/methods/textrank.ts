import { pageRank } from '../graph/page-rank.ts';
import { graphOf, selectVertices } from '../graph/vertices.ts';
import type { Settings } from '../options.ts';
import type { Method } from './method.ts';
import { rankWords } from './word-ranking.ts';

/** Weighted PageRank on the graph-of-words: the baseline of Tixier et al. 2016. */
export function textrankMethod(settings: Settings): Method {
  return {
    defaultTop: 10,
    windowSize: settings.window,
    vertices: (text) => selectVertices(text, settings.posFilter),
    analyse: (_text, vertices) =>
      new Float32Array(pageRank(graphOf(vertices, settings.window)).subarray(0, vertices.count)),
    rank: rankWords,
  };
}
