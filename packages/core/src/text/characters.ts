/** A letter or digit of a script that spaces its words. */
export const ALPHANUMERIC = 1;
/** Continues a word but starts none: a combining mark, a soft hyphen. */
export const MARK = 2;
export const BLANK = 3;
export const UNSPACED = 4;
export const SYMBOL = 5;

/** The class of each UTF-16 unit met so far; 0 for the others, and for surrogates. */
export const KNOWN_CLASSES: Uint8Array = new Uint8Array(0x10000);

const UNSPACED_SCRIPTS =
  /[\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]/u;

function classify(codePoint: number): number {
  const character = String.fromCodePoint(codePoint);
  if (codePoint < 0x80) return /[a-z\d]/i.test(character) ? ALPHANUMERIC : character === ' ' ? BLANK : SYMBOL;
  if (/[\p{M}\u00ad\u2060]|\p{Join_Control}/u.test(character)) return MARK;
  if (/[\p{L}\p{N}]/u.test(character)) return UNSPACED_SCRIPTS.test(character) ? UNSPACED : ALPHANUMERIC;
  return /\p{Zs}/u.test(character) ? BLANK : SYMBOL;
}

export function classOf(codePoint: number): number {
  if (codePoint > 0xffff || (codePoint & 0xf800) === 0xd800) return classify(codePoint);
  KNOWN_CLASSES[codePoint] ||= classify(codePoint);
  return KNOWN_CLASSES[codePoint];
}

export function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

export function isUpper(code: number): boolean {
  return code >= 0x41 && code <= 0x5a;
}

export function isLower(code: number): boolean {
  return code >= 0x61 && code <= 0x7a;
}
