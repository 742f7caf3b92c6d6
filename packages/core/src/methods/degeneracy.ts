import { coreRank, DECOMPOSE } from '../graph/decompose.ts';
import { LEVEL_RULES, shellsOf } from '../graph/levels.ts';
import { graphOf, selectVertices } from '../graph/vertices.ts';
import type { Settings } from '../options.ts';
import { scratch } from '../scratch.ts';
import type { Method } from './method.ts';
import { rankWords } from './word-ranking.ts';

const scoreBuffer = scratch(Float32Array);

/**
 * The methods of Tixier et al. 2016. All order words by CoreRank; with a `rule`, only the words down to the level that
 * it chooses are kept.
 */
export function degeneracyMethod(settings: Settings, rule?: keyof typeof LEVEL_RULES): Method {
  return {
    defaultTop: rule ? '100%' : 10,
    windowSize: settings.window,
    vertices: (text) => selectVertices(text, settings.posFilter),
    analyse(_text, vertices) {
      const scores = scoreBuffer(vertices.count);
      if (vertices.count === 0) return scores.subarray(0, 0);
      const graph = graphOf(vertices, settings.window);
      const levels = DECOMPOSE[settings.decomposition](graph);
      let lowest = 0;
      if (rule) {
        const shells = shellsOf(graph, levels);
        lowest = shells[LEVEL_RULES[rule](shells)].level;
      }
      for (let vertex = 0; vertex < vertices.count; vertex++) {
        // A document's only word has no neighbours, and is its keyword all the same.
        scores[vertex] = levels[vertex] < lowest ? 0 : Math.max(1, coreRank(graph, levels, vertex));
      }
      return scores.subarray(0, vertices.count);
    },
    rank: rankWords,
  };
}
