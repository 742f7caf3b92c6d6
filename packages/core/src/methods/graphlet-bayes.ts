import { selectVertices } from '../graph/vertices.ts';
import { termLogOdds } from '../graphlets/naive-bayes.ts';
import type { Model } from '../model/model.ts';
import type { Method } from './method.ts';
import { rankWords } from './word-ranking.ts';

/** The words that Naive Bayes over their graphlets calls keywords, by log-odds. Nabhan and Shaalan 2016, §3.2. */
export function graphletBayesMethod({ statistics }: Model): Method {
  return {
    defaultTop: 5,
    vertices: (text) => selectVertices(text, true),
    analyse(text, { count, ofTerm }) {
      const odds = termLogOdds(text, statistics);
      const scores = new Float32Array(count);
      for (let term = 0; term < text.termCount; term++) if (odds[term] > 0) scores[ofTerm[term]] = odds[term];
      return scores;
    },
    rank: rankWords,
  };
}
