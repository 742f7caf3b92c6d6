import { hashText } from '../hashing.ts';
import type { Model } from '../model/model.ts';
import type { KeywordDocument } from '../records.ts';
import { languageOf, requireLanguage } from '../text/languages.ts';
import { Vocabulary } from '../text/vocabulary.ts';
import type { TrainingSettings } from './training-options.ts';

/** Documents that can be read again and again, in batches and in any order: the same ones each time, each id once. */
export type Corpus = () => AsyncIterable<readonly KeywordDocument[]> | Iterable<readonly KeywordDocument[]>;

export type LabelledDocument = KeywordDocument & { keywords: string[] };

export const HOLD_OUT_RULE = 'id-hash-1-in-10';

/** An unsigned hash of a document's id. */
export function hashOfId(id: string): number {
  return hashText(id, 4) >>> 0;
}

/** Whether the hold-out rule keeps this document out of training. It never changes, so no model has seen these. */
export function isHeldOut(id: string): boolean {
  return hashOfId(id) % 10 === 0;
}

export function isLabelled(document: KeywordDocument): document is LabelledDocument {
  return Boolean(document.keywords?.some((keyword) => keyword.trim() !== '') && (document.title || document.text));
}

/** Makes the test of whether a document is labelled and in the model's language. */
export function usableUnder(settings: TrainingSettings): (document: KeywordDocument) => document is LabelledDocument {
  const language = requireLanguage(settings.language);
  return (document): document is LabelledDocument =>
    isLabelled(document) && languageOf(document, language) === language;
}

/** The batches of a corpus, cut to the documents that a model learns from. */
export async function* trainingBatches(corpus: Corpus, settings: TrainingSettings): AsyncIterable<LabelledDocument[]> {
  const isUsable = usableUnder(settings);
  for await (const batch of corpus())
    yield batch.filter(isUsable).filter(({ id }) => !(settings.holdOut && isHeldOut(id)));
}

/**
 * Two 64-bit hashes by which a document is known again: that of its letters, for a copy under another id, and that of
 * its id with its first letters, for a revision. An id alone won't do, since many collections count from 1.
 */
export function fingerprintsOf({ id, title, text }: KeywordDocument): [number, number][] {
  const letters = `${title ?? ''}${text ?? ''}`.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
  return [letters, `${id} ${letters.slice(0, 20)}`].map((print) => [hashText(print, 0), hashText(print, 1)]);
}

/** Whether a model was trained on this document. */
export function hasSeen(model: Model, document: KeywordDocument): boolean {
  return fingerprintsOf(document).some(([a, b]) => model.statistics.tables.seen.find(a, b) >= 0);
}

const vocabularies = new Map<string, Vocabulary>();

/** One vocabulary serves all passes over a corpus, so that each word is stemmed once. */
export function trainingVocabulary({ language }: TrainingSettings): Vocabulary {
  const vocabulary = vocabularies.get(language) ?? new Vocabulary(requireLanguage(language));
  vocabularies.set(language, vocabulary);
  return vocabulary;
}
