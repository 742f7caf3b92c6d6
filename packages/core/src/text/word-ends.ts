import { ALPHANUMERIC, classOf, isDigit, isLower, isUpper, MARK } from './characters.ts';
import type { Language } from './languages.ts';

const LINK =
  /(?:[A-Za-z]{2,8}:\/\/|www\.|WWW\.|mailto:|(?:doi|DOI): ?(?=10\.)|10\.\d{4,9}\/)\S*[^\s.,;:)\]]|[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]+)+|(?:[\w-]{1,63}\.){1,4}(?:com|org|net|gov|edu|int|info|io|eu|uk)\b(?:[./]\S*[^\s.,;:)\]])?/y;
const SPECIES = /[ \u00a0]([a-z]{3,})(?![\p{L}\p{N}])/uy;
/** A hyphen at the end of a line, as in text copied from a PDF. */
const BROKEN_WORD = /- ?(?:\r\n?|\n)[ \t]{0,20}(?=[a-z]{2})(?!(?:and|or|to) )/y;
const REFERENCE = /(?<=\]\()[^\s()]{0,200}?[./#][^\s()]{1,200}(?=\))|(?<=(?:^|\s)@)\w+/y;
const TITLE_OF_NAME = /(?:St|Mt)\. \p{Lu}/uy;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Where the Markdown link's target or the @name that starts at `start` ends; `start` if there is none. */
export function referenceEnd(text: string, start: number): number {
  return start + (matchAt(REFERENCE, text, start)?.[0].length ?? 0);
}

/** Where the URL, DOI or e-mail address that starts at `start` ends; `start` if there is none. */
export function linkEnd(text: string, start: number): number {
  return start + (matchAt(LINK, text, start)?.[0].length ?? 0);
}

function isAlphanumericAt(text: string, at: number): boolean {
  return at < text.length && classOf(text.codePointAt(at) as number) === ALPHANUMERIC;
}

/** How many units a dot at `at` adds to the word: "Cav1.2", "Node.js", "U.S", "E. coli", "St. John". */
function dotLength(text: string, start: number, at: number, language: Language): number {
  const before = text.charCodeAt(at - 1);
  const after = text.charCodeAt(at + 1);
  const afterInitial = at - start === 1 || text[at - 2] === '.';
  if (isAlphanumericAt(text, at + 1)) {
    if (afterInitial) return at - start === 1 || !isLower(text.charCodeAt(at + 2)) ? 1 : 0;
    if (isDigit(after)) return isDigit(before) ? 1 : 0;
    return /^(?:js|NET)\b/.test(text.slice(at + 1, at + 5)) ? 1 : 0;
  }
  if (at - start === 1 && isUpper(before)) {
    const species = matchAt(SPECIES, text, at + 1)?.[1];
    return species && !language.stopWords.includes(species) ? 2 : 0;
  }
  return at - start === 2 && matchAt(TITLE_OF_NAME, text, start) ? 2 : 0;
}

/** How many units the character at `at` adds to the word that began at `start`; 0 if it ends the word. */
export function continuationLength(text: string, start: number, at: number, language: Language): number {
  switch (text[at]) {
    case undefined:
      return 0;
    case '-':
      return isAlphanumericAt(text, at + 1) ? 1 : (matchAt(BROKEN_WORD, text, at)?.[0].length ?? 0);
    case '‐':
    case '‑':
    case '–':
    case '_':
    case '&':
      return isAlphanumericAt(text, at + 1) ? 1 : 0;
    case "'":
    case '’':
    case '‘':
    case '´':
    case '`':
      return !language.elides && isAlphanumericAt(text, at + 1) ? 1 : 0;
    case ',':
      return isDigit(text.charCodeAt(at - 1)) && isDigit(text.charCodeAt(at + 1)) ? 1 : 0;
    case '.':
      return dotLength(text, start, at, language);
    case '+':
    case '⁺':
      return isAlphanumericAt(text, at + 1) ? 0 : 1;
    case '#':
      return at - start === 1 && !isAlphanumericAt(text, at + 1) ? 1 : 0;
    default: {
      const codePoint = text.codePointAt(at) as number;
      return classOf(codePoint) > MARK ? 0 : codePoint > 0xffff ? 2 : 1;
    }
  }
}
