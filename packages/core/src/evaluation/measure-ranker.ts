import { buildExtractor } from '../extractor.ts';
import type { Figures, Model } from '../model/model.ts';
import type { LabelledDocument } from '../training/corpus.ts';
import { Scorecard } from './scorecard.ts';

/** The default method's accuracy with a model, on documents that it should not have seen. */
export function measureRanker(model: Model, documents: readonly LabelledDocument[]): Figures {
  const extractor = buildExtractor({ method: 'ranker' }, model);
  const card = new Scorecard('phrase');
  for (const document of documents) card.add(document, extractor.extract(document).keywords);
  const { at5, at10 } = card.scores;
  return { documents: documents.length, f1At5: at5?.f1 ?? 0, f1At10: at10?.f1 ?? 0 };
}
