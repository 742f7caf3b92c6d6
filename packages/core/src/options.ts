import { KeywordError } from './keyword-error.ts';

export const METHOD_NAMES = [
  'ranker',
  'graphlet-bayes',
  'corerank',
  'dens',
  'inf',
  'main',
  'textrank',
  'tfidf',
] as const;
export const DECOMPOSITIONS = ['truss', 'weighted-core', 'core'] as const;
export const UNITS = ['phrase', 'word'] as const;

export type MethodName = (typeof METHOD_NAMES)[number];
export type Decomposition = (typeof DECOMPOSITIONS)[number];
export type Unit = (typeof UNITS)[number];
export type Top = number | `${number}%` | 'elbow';

/** The options of extraction: plain JSON, the same in every interface. */
export interface ExtractionOptions {
  method?: MethodName;
  /** How many keywords: a count, a share of the candidates, or all down to the elbow of the score curve. */
  top?: Top;
  unit?: Unit;
  decomposition?: Decomposition;
  /** Words at most `window - 1` apart are joined in the graph. */
  window?: number;
  /** Keep only nouns and adjectives in the graph. */
  posFilter?: boolean;
  /** Leave out keywords that score less. */
  minScore?: number;
  /** The language of documents that name none. */
  language?: string;
  /** Words that no keyword may hold. */
  stopWords?: readonly string[];
  /** Whole phrases that are never keywords, in any variant. */
  blockPhrases?: readonly string[];
}

/** Checked options with their defaults. `top` and `language` stay open: theirs come from the method and the model. */
export type Settings = Required<Omit<ExtractionOptions, 'top' | 'language'>> &
  Pick<ExtractionOptions, 'top' | 'language'>;

interface Rule<Value> {
  fallback: Value;
  expected: string;
  accepts: (value: unknown) => boolean;
}

const MAX_WINDOW = 1000;

function oneOf<Value extends string>(values: readonly Value[], fallback: Value): Rule<Value> {
  return { fallback, expected: `one of ${values.join(', ')}`, accepts: (value) => values.includes(value as Value) };
}

function isIntegerIn(value: unknown, least: number, most: number): boolean {
  return typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most;
}

function isPercentage(value: unknown): boolean {
  if (typeof value !== 'string' || !/^\d+(\.\d+)?%$/.test(value)) return false;
  return Number.parseFloat(value) > 0 && Number.parseFloat(value) <= 100;
}

const textList: Rule<readonly string[]> = {
  fallback: [],
  expected: 'a list of strings',
  accepts: (value) => Array.isArray(value) && value.every((item) => typeof item === 'string'),
};

const RULES: { [Name in keyof Required<Settings>]: Rule<Settings[Name]> } = {
  method: oneOf(METHOD_NAMES, 'ranker'),
  top: {
    fallback: undefined,
    expected: 'a count of 1 or more, a share such as 33%, or elbow',
    accepts: (value) => value === 'elbow' || isPercentage(value) || isIntegerIn(value, 1, Number.MAX_SAFE_INTEGER),
  },
  unit: oneOf(UNITS, 'phrase'),
  decomposition: oneOf(DECOMPOSITIONS, 'truss'),
  window: {
    fallback: 4,
    expected: `an integer from 2 to ${MAX_WINDOW}`,
    accepts: (value) => isIntegerIn(value, 2, MAX_WINDOW),
  },
  posFilter: { fallback: true, expected: 'true or false', accepts: (value) => typeof value === 'boolean' },
  minScore: {
    fallback: 0,
    expected: 'a number of 0 or more',
    accepts: (value) => typeof value === 'number' && Number.isFinite(value) && value >= 0,
  },
  language: { fallback: undefined, expected: 'a language code', accepts: (value) => typeof value === 'string' },
  stopWords: textList,
  blockPhrases: textList,
};

export function needsModel(method: MethodName): boolean {
  return method === 'ranker' || method === 'graphlet-bayes' || method === 'tfidf';
}

/** Checks options from any source and fills in the defaults. Settings pass through it unchanged. */
export function resolveOptions(options: ExtractionOptions = {}): Settings {
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(RULES, name));
  if (unknown !== undefined) {
    throw new KeywordError(
      'INVALID_OPTION',
      `unknown option ${unknown}; the options are ${Object.keys(RULES).join(', ')}`,
    );
  }
  const entries = Object.entries(RULES).map(([name, rule]) => {
    const value = options[name as keyof ExtractionOptions];
    if (value === undefined) return [name, rule.fallback];
    if (rule.accepts(value)) return [name, value];
    throw new KeywordError('INVALID_OPTION', `${name} must be ${rule.expected}; got ${JSON.stringify(value)}`);
  });
  return Object.fromEntries(entries) as Settings;
}
