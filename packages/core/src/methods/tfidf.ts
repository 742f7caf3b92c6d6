import { selectVertices } from '../graph/vertices.ts';
import type { Model } from '../model/model.ts';
import { DOCUMENTS } from '../model/tables.ts';
import type { Settings } from '../options.ts';
import { wordIdOf } from '../text/scanned-text.ts';
import type { Method } from './method.ts';
import { rankWords } from './word-ranking.ts';

/**
 * The baseline of Nabhan and Shaalan 2016, equation 3, with the document itself counted into the model's corpus so
 * that every score is finite and above 0. Their equation 4 only rescales a document's scores, and is left out.
 */
export function tfidfMethod(settings: Settings, { statistics }: Model): Method {
  return {
    defaultTop: 10,
    vertices: (text) => selectVertices(text, settings.posFilter),
    analyse(text, { count, length, sequence, ofTerm }) {
      const scores = new Float32Array(count);
      for (let position = 0; position < length; position++) scores[sequence[position]]++;
      for (let term = 0; term < text.termCount; term++) {
        if (ofTerm[term] < 0) continue;
        const id = wordIdOf(text, term);
        const documents = id < 0 ? 0 : statistics.tables.words.count(id, DOCUMENTS);
        scores[ofTerm[term]] *= Math.log2((statistics.documentCount + 2) / (documents + 1)) / text.tokenCount;
      }
      return scores;
    },
    rank: rankWords,
  };
}
