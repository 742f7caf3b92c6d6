import { selectVertices, type Vertices } from '../graph/vertices.ts';
import type { Model } from '../model/model.ts';
import { findCandidates } from '../ranker/candidates.ts';
import { chooseKeywords } from '../ranker/choose-keywords.ts';
import { gatherEvidence } from '../ranker/evidence.ts';
import { measureGraphs, RANKER_WINDOW } from '../ranker/graph-measures.ts';
import { type Ranking, rankCandidates } from '../ranker/rank-candidates.ts';
import { probabilityOf } from '../ranker/scales.ts';
import type { ScannedText } from '../text/scanned-text.ts';
import type { Method, Selection } from './method.ts';
import { rankWords } from './word-ranking.ts';

/** A word is as likely a keyword as the best candidate that it is in. */
function wordScores({ evidence, scores }: Ranking, { count, ofTerm }: Vertices): Float32Array {
  const { phrases } = evidence.candidates;
  const best = new Float32Array(count);
  for (let candidate = 0; candidate < phrases.count; candidate++) {
    for (let token = phrases.firsts[candidate]; token <= phrases.lasts[candidate]; token++) {
      const vertex = ofTerm[evidence.text.termOf[token]];
      if (vertex >= 0) best[vertex] = Math.max(best[vertex], probabilityOf(scores[candidate]));
    }
  }
  return best;
}

export function rankPhrases(
  text: ScannedText,
  vertices: Vertices,
  measures: Float32Array,
  { unit, blockList }: Selection,
  model: Model,
): Ranking {
  const evidence = gatherEvidence(text, vertices, measures, findCandidates(text), model.statistics);
  return rankCandidates(
    evidence,
    model.scorers,
    unit === 'phrase' ? blockList.within(evidence.candidates.phrases) : [],
  );
}

/** Candidate phrases, scored by a model over graph, graphlet, position and corpus features. */
export function rankerMethod(model: Model): Method {
  return {
    defaultTop: 10,
    windowSize: RANKER_WINDOW,
    vertices: (text) => selectVertices(text, true),
    analyse: (text, vertices) => measureGraphs(text, vertices, model.statistics),
    rank(text, vertices, measures, selection) {
      const ranking = rankPhrases(text, vertices, measures, selection, model);
      if (selection.unit === 'phrase') return chooseKeywords(ranking, selection.top);
      return rankWords(text, vertices, wordScores(ranking, vertices), selection);
    },
  };
}
