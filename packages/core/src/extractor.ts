import { affordableWindow } from './graph/vertices.ts';
import { KeywordError } from './keyword-error.ts';
import { degeneracyMethod } from './methods/degeneracy.ts';
import type { Method, Selection } from './methods/method.ts';
import { textrankMethod } from './methods/textrank.ts';
import { type ExtractionOptions, type MethodName, resolveOptions, type Settings } from './options.ts';
import { type KeywordDocument, type KeywordResult, MAX_RECORD_BYTES, type Warning } from './records.ts';
import { findLanguage, type Language } from './text/languages.ts';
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

export interface Model {
  id: string;
}
export function needsModel(_method: MethodName): boolean {
  return false;
}
export function decodeModel(_bytes: Uint8Array): Model {
  throw new KeywordError('INVALID_MODEL', 'no method uses a model');
}

const METHODS: Partial<Record<MethodName, (settings: Settings) => Method>> = {
  corerank: (settings) => degeneracyMethod(settings),
  dens: (settings) => degeneracyMethod(settings, 'dens'),
  inf: (settings) => degeneracyMethod(settings, 'inf'),
  main: (settings) => degeneracyMethod(settings, 'main'),
  textrank: textrankMethod,
};

/** What an extractor keeps for each language that it has met. */
interface Reader {
  methodName: MethodName;
  method: Method;
  vocabulary: Vocabulary;
  selection: Selection;
}

function checked(input: ExtractorInput): Partial<KeywordDocument> {
  const document = typeof input === 'string' ? { text: input } : input;
  const { title, text } = document ?? {};
  if ((title ?? text) === undefined || typeof (title ?? '') !== 'string' || typeof (text ?? '') !== 'string') {
    throw new KeywordError('INVALID_RECORD', 'a document needs a title or a text, as a string');
  }
  if ((title?.length ?? 0) + (text?.length ?? 0) > MAX_RECORD_BYTES) {
    throw new KeywordError('RECORD_TOO_LARGE', `document ${document.id ?? 'without an id'} is over the limit of 2 MB`);
  }
  return document;
}

export function buildExtractor(options: ExtractionOptions = {}, _model?: Model): Extractor {
  const settings = resolveOptions(options);
  const modelId = 'none';
  const readers = new Map<Language, Reader>();
  const defaultLanguage = findLanguage(settings.language);
  const createMethod = METHODS[settings.method];
  if (!createMethod) throw new KeywordError('INVALID_OPTION', `${settings.method} needs a model`);

  function readerOf(document: Partial<KeywordDocument>): Reader | undefined {
    const language = document.language ? findLanguage(document.language) : defaultLanguage;
    if (language && createMethod && !readers.has(language)) {
      const method = createMethod(settings);
      const vocabulary = new Vocabulary(language, settings.stopWords);
      const blockedKeys = new Set(settings.blockPhrases.map((phrase) => vocabulary.keyOf(phrase)));
      const selection = { ...settings, top: settings.top ?? method.defaultTop, blockedKeys };
      readers.set(language, { methodName: settings.method, method, vocabulary, selection });
    }
    return language && readers.get(language);
  }

  function extract(input: ExtractorInput, analysis?: Float32Array): KeywordResult {
    const document = checked(input);
    const reader = readerOf(document);
    const method = reader?.methodName ?? settings.method;
    const result: KeywordResult = { id: document.id, keywords: [], method, model: modelId };
    const warnings: Warning[] = [];
    if (reader) {
      const text = scan(document, reader.vocabulary);
      const vertices = reader.method.vertices(text);
      const keywords = reader.method.rank(
        text,
        vertices,
        analysis ?? reader.method.analyse(text, vertices),
        reader.selection,
      );
      result.keywords = keywords.filter(({ score }) => score >= settings.minScore);
      if (text.foreign) warnings.push('unsupported-language');
      if (affordableWindow(vertices, settings.window) < settings.window) warnings.push('window-narrowed');
    } else {
      warnings.push('unsupported-language');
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
      const document = checked(input);
      const reader = readerOf(document);
      if (!reader) return new Float32Array(0);
      const text = scan(document, reader.vocabulary);
      return reader.method.analyse(text, reader.method.vertices(text)).slice();
    },
  };
}
