import { affordableWindow } from './graph/vertices.ts';
import { KeywordError } from './keyword-error.ts';
import { BlockList } from './methods/block-list.ts';
import type { Method, Selection } from './methods/method.ts';
import { chooseMethod } from './methods/methods.ts';
import type { Model } from './model/model.ts';
import { type ExtractionOptions, type MethodName, needsModel, resolveOptions, type Settings } from './options.ts';
import { type KeywordDocument, type KeywordResult, lengthOf, MAX_RECORD_BYTES, type Warning } from './records.ts';
import { type Language, languageOf, requireLanguage } from './text/languages.ts';
import { scan } from './text/scanner.ts';
import { Vocabulary } from './text/vocabulary.ts';

export type ExtractorInput = string | Partial<KeywordDocument>;

export interface Extractor {
  readonly settings: Settings;
  /** `none` for a method that needs no model. */
  readonly modelId: string;
  extract(document: ExtractorInput): KeywordResult;
  /** The first half of `extract`: builds and decomposes the graphs. */
  analyse(document: ExtractorInput): Float32Array;
  /** The second half: ranks, given what `analyse` made of the same document with the same options and model. */
  rank(document: ExtractorInput, analysis: Float32Array): KeywordResult;
}

/** What an extractor keeps for each language that it has met. */
export interface Reader {
  name: MethodName;
  method: Method;
  vocabulary: Vocabulary;
  selection: Selection;
}

export function createReader(settings: Settings, language: Language, model?: Model): Reader {
  const { name, method } = chooseMethod(settings, language, model);
  const vocabulary = new Vocabulary(language, settings.stopWords);
  if (model && needsModel(name)) vocabulary.useWords(model.statistics.tables.words);
  const blockList = new BlockList(settings.blockPhrases.map((phrase) => vocabulary.keyOf(phrase)));
  return {
    name,
    method,
    vocabulary,
    selection: { unit: settings.unit, top: settings.top ?? method.defaultTop, blockList },
  };
}

/** The language of documents that name none: that of the options, else that of the model, else English. */
export function defaultLanguageOf(settings: Settings, model?: Model): Language {
  return requireLanguage(settings.language ?? model?.manifest.options.language ?? 'en');
}

export function checkedDocument(input: ExtractorInput): Partial<KeywordDocument> {
  const document = typeof input === 'string' ? { text: input } : input;
  const { title, text } = document ?? {};
  if (typeof (title ?? text) !== 'string' || typeof (text ?? '') !== 'string') {
    throw new KeywordError('INVALID_RECORD', 'a document needs a title or a text, as a string');
  }
  if (lengthOf(document) > MAX_RECORD_BYTES) {
    throw new KeywordError('RECORD_TOO_LARGE', `document ${document.id ?? 'without an id'} is over the limit of 2 MB`);
  }
  return document;
}

export function buildExtractor(options: ExtractionOptions = {}, model?: Model): Extractor {
  const settings = resolveOptions(options);
  const defaultLanguage = defaultLanguageOf(settings, model);
  const modelId = model && needsModel(settings.method) ? model.id : 'none';
  const readers = new Map([[defaultLanguage, createReader(settings, defaultLanguage, model)]]);

  function readerOf(document: Partial<KeywordDocument>): Reader | undefined {
    const language = languageOf(document, defaultLanguage);
    if (language && !readers.has(language)) readers.set(language, createReader(settings, language, model));
    return language && readers.get(language);
  }

  function extract(input: ExtractorInput, analysis?: Float32Array): KeywordResult {
    const document = checkedDocument(input);
    const reader = readerOf(document);
    const result: KeywordResult = {
      id: document.id,
      keywords: [],
      method: reader?.name ?? settings.method,
      model: modelId,
    };
    const warnings: Warning[] = reader ? [] : ['unsupported-language'];
    if (reader) {
      const { method, vocabulary, selection } = reader;
      const text = scan(document, vocabulary);
      const vertices = method.vertices(text);
      const keywords = method.rank(text, vertices, analysis ?? method.analyse(text, vertices), selection);
      result.keywords = keywords.filter(({ score }) => score >= settings.minScore);
      if (text.foreign) warnings.push('unsupported-language');
      if (method.windowSize && affordableWindow(vertices, method.windowSize) < method.windowSize)
        warnings.push('window-narrowed');
    }
    if (document.meta) result.meta = document.meta;
    if (warnings.length > 0) result.warnings = warnings;
    return result;
  }

  return {
    settings,
    modelId,
    extract: (input) => extract(input),
    rank: extract,
    analyse(input) {
      const document = checkedDocument(input);
      const reader = readerOf(document);
      if (!reader) return new Float32Array(0);
      const text = scan(document, reader.vocabulary);
      return reader.method.analyse(text, reader.method.vertices(text)).slice();
    },
  };
}
