// oxlint-disable-next-line typescript/triple-slash-reference -- ambient declarations cannot be imported
/// <reference path="./word-lists.d.ts" />
import stopLists from 'keyword-extractor';
import deStemmer from 'natural/lib/natural/stemmers/porter_stemmer_de.js';
import esStemmer from 'natural/lib/natural/stemmers/porter_stemmer_es.js';
import frStemmer from 'natural/lib/natural/stemmers/porter_stemmer_fr.js';
import itStemmer from 'natural/lib/natural/stemmers/porter_stemmer_it.js';
import nlStemmer from 'natural/lib/natural/stemmers/porter_stemmer_nl.js';
import ptStemmer from 'natural/lib/natural/stemmers/porter_stemmer_pt.js';
import ruStemmer from 'natural/lib/natural/stemmers/porter_stemmer_ru.js';
import { KeywordError } from '../keyword-error.ts';
import { stemEnglish } from './english-stem.ts';

export interface Language {
  /** ISO 639-1. */
  code: string;
  /** Other codes and names, in lower case. */
  names: readonly string[];
  stem: (word: string) => string;
  stopWords: readonly string[];
  /** Whether an apostrophe separates two words, as in "l'hôpital". */
  elides: boolean;
}

function language(
  [code, ...names]: ['en' | 'fr' | 'de' | 'es' | 'it' | 'pt' | 'nl' | 'ru', ...string[]],
  stemmer: { stem(word: string): string },
): Language {
  const elides = code === 'fr' || code === 'it';
  return {
    code,
    names,
    stem: (word) => stemmer.stem(word),
    stopWords: stopLists.getStopwords({ language: code }),
    elides,
  };
}

/** Its stop list is SMART's. */
export const ENGLISH: Language = language(['en', 'eng', 'english'], { stem: stemEnglish });

const LANGUAGES: readonly Language[] = [
  ENGLISH,
  language(['fr', 'fre', 'fra', 'french', 'français'], frStemmer),
  language(['de', 'ger', 'deu', 'german', 'deutsch'], deStemmer),
  language(['es', 'spa', 'spanish', 'español'], esStemmer),
  language(['it', 'ita', 'italian', 'italiano'], itStemmer),
  language(['pt', 'por', 'portuguese', 'português'], ptStemmer),
  language(['nl', 'dut', 'nld', 'dutch', 'nederlands'], nlStemmer),
  language(['ru', 'rus', 'russian', 'русский'], ruStemmer),
];

/** The supported language with this code, tag (`pt-BR`) or name, in any case. */
function findLanguage(name: string): Language | undefined {
  const [primary] = name.trim().toLowerCase().split(/[-_]/, 1);
  return LANGUAGES.find(({ code, names }) => code === primary || names.includes(primary));
}

/** The language that an option names. */
export function requireLanguage(name: string): Language {
  const found = findLanguage(name);
  if (found) return found;
  const codes = LANGUAGES.map(({ code }) => code).join(', ');
  throw new KeywordError('INVALID_OPTION', `language must be one of ${codes}; got ${JSON.stringify(name)}`);
}

/** The language that a document names, if it is supported; `fallback` if it names none, or calls it undetermined. */
export function languageOf({ language: name }: { language?: string }, fallback: Language): Language | undefined {
  return !name || /^\s*(und|undetermined|unknown|mul|)\s*$/i.test(name) ? fallback : findLanguage(name);
}
