import { ALPHANUMERIC, classOf, isDigit, isLower, isUpper, KNOWN_CLASSES, MARK } from './characters.ts';
import type { Language } from './languages.ts';

const LINK =
  /(?:[A-Za-z]{2,8}:\/\/|www\.|WWW\.|mailto:|(?:doi|DOI): ?(?=10\.)|10\.\d{4,9}\/)\S*[^\s.,;:)\]]|[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]+)+|(?:[\w-]{1,63}\.){1,4}(?:com|org|net|gov|edu|int|info|io|eu|uk)\b(?:[./]\S*[^\s.,;:)\]])?/y;
const SPECIES = /[ \u00a0]([a-z]{3,})(?![\p{L}\p{N}])/uy;
/** A hyphen at the end of a line, as in text copied from a PDF. */
const BROKEN_WORD = /- ?(?:\r\n?|\n)[ \t]{0,20}(?=[a-z]{2})(?!(?:and|or|to) )/y;
const REFERENCE = /(?<=\]\()[^\s()]{0,200}?[./#][^\s()]{1,200}(?=\))|(?<=(?:^|\s)@)\w+/y;
const TITLE_OF_NAME = /(?:St|Mt)\. \p{Lu}/uy;

/** A text that is being split. */
export interface Source {
  text: string;
  /** Its UTF-16 units, and two spaces. They are several times quicker to read than strings of mixed representations. */
  codes: Uint16Array;
  language: Language;
}

/** The class of the character that starts at `at`. */
export function classAt({ text, codes }: Source, at: number): number {
  return KNOWN_CLASSES[codes[at]] || classOf(text.codePointAt(at) ?? 0x20);
}

/** How many units the character at `at` has: two if they are a surrogate pair. */
export function widthAt({ codes }: Source, at: number): number {
  return 1 + (Number((codes[at] & 0xfc00) === 0xd800) & Number((codes[at + 1] & 0xfc00) === 0xdc00));
}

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

/** How many units a dot at `at` adds to the word: "Cav1.2", "Node.js", "U.S", "E. coli", "St. John". */
function dotLength({ text, codes, language }: Source, start: number, at: number, goesOn: boolean): number {
  const before = codes[at - 1];
  if (goesOn) {
    if (at - start === 1 || codes[at - 2] === 0x2e) return at - start === 1 || !isLower(codes[at + 2]) ? 1 : 0;
    if (isDigit(codes[at + 1])) return isDigit(before) ? 1 : 0;
    return /^(?:js|NET)\b/.test(text.slice(at + 1, at + 5)) ? 1 : 0;
  }
  if (at - start === 1 && isUpper(before)) {
    const species = matchAt(SPECIES, text, at + 1)?.[1];
    return species && !language.stopWords.includes(species) ? 2 : 0;
  }
  return at - start === 2 && matchAt(TITLE_OF_NAME, text, start) ? 2 : 0;
}

/** How many units the character at `at` adds to the word that began at `start`; 0 if it ends the word. */
export function continuationLength(source: Source, start: number, at: number): number {
  const { text, codes, language } = source;
  if (at === text.length) return 0;
  const goesOn = classAt(source, at + 1) === ALPHANUMERIC;
  const isAfterLetter = at - start === 1;
  switch (String.fromCharCode(codes[at])) {
    case '-':
      return goesOn ? 1 : (matchAt(BROKEN_WORD, text, at)?.[0].length ?? 0);
    case '‐':
    case '‑':
    case '–':
    case '_':
    case '&':
      return goesOn ? 1 : 0;
    case "'":
    case '’':
    case '‘':
    case '´':
    case '`':
      return goesOn && !language.elides ? 1 : 0;
    case ',':
      return isDigit(codes[at + 1]) && isDigit(codes[at - 1]) ? 1 : 0;
    case '.':
      return dotLength(source, start, at, goesOn);
    case '+':
    case '⁺':
      return goesOn ? 0 : 1;
    case '#':
      return isAfterLetter && !goesOn ? 1 : 0;
    default:
      return classAt(source, at) > MARK ? 0 : widthAt(source, at);
  }
}
