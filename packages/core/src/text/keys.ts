import type { Language } from './languages.ts';

const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
const APOSTROPHES = /[’‘ʼ`´]/g;
const WORDS = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:\++(?![\p{L}\p{N}])|#)?/gu;
const PLAIN = /^[a-z]+$/;

/** One spelling for every case, composition and apostrophe. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  return PLAIN.test(lower)
    ? lower
    : text.replace(INVISIBLE, '').replace(APOSTROPHES, "'").normalize('NFKC').toLowerCase();
}

/** The key of a word or phrase: its stems, joined by spaces. Hyphens, dots and possessives leave no trace. */
export function keyOf(text: string, language: Pick<Language, 'stem' | 'elides'>): string {
  const folded = fold(text);
  if (PLAIN.test(folded)) return language.stem(folded) || folded;
  const joined = language.elides ? folded : folded.replace(/'s(?![\p{L}\p{N}])|'/gu, '');
  return (joined.match(WORDS) ?? []).map((word) => language.stem(word) || word).join(' ');
}
