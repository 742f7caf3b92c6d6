import type { Language } from './languages.ts';

/** Soft hyphens and the like, and the hyphen and line break in a broken word. */
const INVISIBLE = /\p{Default_Ignorable_Code_Point}|- ?(?:\r\n?|\n)[ \t]*/gu;
const APOSTROPHES = /[’‘ʼ`´]/g;
const WORDS = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:\++(?![\p{L}\p{N}])|#)?/gu;
const ASCII = /^[ -_a-~]*$/;
const PLAIN = /^[a-z\d]+$/;

/** One spelling for every case, composition and apostrophe. */
export function fold(text: string): string {
  return (
    ASCII.test(text) ? text : text.replace(INVISIBLE, '').replace(APOSTROPHES, "'").normalize('NFKC')
  ).toLowerCase();
}

/** The stems of a word or phrase that is folded. Hyphens, dots and possessives leave no trace. */
export function stemsOf(folded: string, language: Language): string[] {
  const joined = language.elides || !folded.includes("'") ? folded : folded.replace(/'s(?![\p{L}\p{N}])|'/gu, '');
  const words = PLAIN.test(joined) ? [joined] : (joined.match(WORDS) ?? []);
  return words.map((word) => language.stem(word) || word);
}

/** The key of a word or phrase: its stems, joined by spaces. */
export function keyOf(text: string, language: Language): string {
  return stemsOf(fold(text), language).join(' ');
}
