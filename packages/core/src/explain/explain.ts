import { normalisePhrases } from '../evaluation/protocols.ts';
import {
  buildExtractor,
  checkedDocument,
  createReader,
  defaultLanguageOf,
  type ExtractorInput,
  type Reader,
} from '../extractor.ts';
import { graphOfWords } from '../graph/to-graphology.ts';
import { KeywordError } from '../keyword-error.ts';
import { rankPhrases } from '../methods/ranker.ts';
import type { Model } from '../model/model.ts';
import { type ExtractionOptions, METHOD_NAMES, resolveOptions } from '../options.ts';
import { type Keyword, lengthOf } from '../records.ts';
import { languageOf } from '../text/languages.ts';
import type { ScannedText } from '../text/scanned-text.ts';
import { scan } from '../text/scanner.ts';
import type { ExplainedKeyword, Explanation, FeatureLift, Match } from './explanation.ts';
import { featureLifts } from './feature-lifts.ts';
import { viewGraph } from './graph-view.ts';
import { findRuns, keyAt, spanOf } from './occurrences.ts';
import { graphletFinder } from './strongest-graphlets.ts';

export type * from './explanation.ts';

/** An explanation runs every method. This admits a long paper. */
const MAX_CHARACTERS = 200_000;
/** How far the score curve goes on past the last keyword. */
const SCORES_PAST_CUT = 30;

function liftsOf(text: ScannedText, { method, selection }: Reader, model: Model): Map<string, FeatureLift[]> {
  const vertices = method.vertices(text);
  return featureLifts(rankPhrases(text, vertices, method.analyse(text, vertices), selection, model), model.scorers);
}

function reasonsFor(
  keywords: readonly Keyword[],
  text: ScannedText,
  reader: Reader,
  model: Model,
): Omit<ExplainedKeyword, keyof Keyword | 'known'>[] {
  const ranksPhrases = reader.name === 'ranker' && reader.selection.unit === 'phrase';
  const lifts = ranksPhrases ? liftsOf(text, reader, model) : undefined;
  const usesGraphlets = reader.name === 'ranker' || reader.name === 'graphlet-bayes';
  const graphletsAround = usesGraphlets ? graphletFinder(text, model) : undefined;
  return findRuns(text, keywords).map((runs, place) => {
    const [first, last] = runs[0] ?? [0, -1];
    const tokens = Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
    return {
      occurrences: runs.map((run) => spanOf(text, run)),
      words: tokens.map((token) => keyAt(text, token)),
      features: lifts?.get(keywords[place].key) ?? [],
      graphlets: graphletsAround?.(tokens.map((token) => text.termOf[token])) ?? [],
    };
  });
}

/** Whether a phrase is among these, as evaluation would count it. */
function among(phrases: readonly string[]): (phrase: string) => boolean {
  const normalised = new Set(normalisePhrases(phrases));
  return (phrase) => normalised.has(normalisePhrases([phrase])[0]);
}

/** A document's result, as an extractor with these options and this model gives it, and how it came about. */
export function explain(input: ExtractorInput, options: ExtractionOptions, model: Model): Explanation {
  const settings = resolveOptions(options);
  const document = checkedDocument(input);
  if (lengthOf(document) > MAX_CHARACTERS) {
    throw new KeywordError('RECORD_TOO_LARGE', `only a document of up to ${MAX_CHARACTERS} characters is explained`);
  }
  const extract = (changes: ExtractionOptions): Keyword[] =>
    buildExtractor({ ...settings, ...changes }, model).extract(document).keywords;
  const result = buildExtractor(settings, model).extract(document);
  const isKnown = among(document.keywords ?? []);
  const isFound = among(result.keywords.map(({ text }) => text));
  const match = ({ text, key }: Keyword): Match => ({ text, key, known: isKnown(text) });
  const methods = METHOD_NAMES.map((method) => ({ method, keywords: extract({ method }).map(match) }));
  const scores = extract({ top: result.keywords.length + SCORES_PAST_CUT, minScore: 0 }).map(({ score }) => score);

  // A document in an unsupported language has no words that we can read.
  const fallback = defaultLanguageOf(settings, model);
  const language = languageOf(document, fallback);
  const readable = language ? document : { text: '' };
  const words = graphOfWords(readable, { ...settings, language: fallback.code });
  // Last, since a scan holds only until the next.
  const reader = createReader(settings, language ?? fallback, model);
  const text = scan(readable, reader.vocabulary);
  const reasons = reasonsFor(result.keywords, text, reader, model);
  return {
    ...result,
    document,
    settings,
    keywords: result.keywords.map((keyword, place) => ({ ...keyword, ...match(keyword), ...reasons[place] })),
    known: (document.keywords ?? []).map((known) => ({ text: known, found: isFound(known) })),
    scores,
    graph: viewGraph(text, words, settings),
    methods,
  };
}
