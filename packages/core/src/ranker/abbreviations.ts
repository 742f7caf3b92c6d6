import { CLOSING_BRACKET, OPENING_BRACKET, type ScannedText, SLASH } from '../text/scanned-text.ts';
import { INNER_CAPITAL, WORD } from '../text/word-form.ts';

const MAX_ABBREVIATION_LENGTH = 12;
const MAX_LONG_FORM_TOKENS = 8;

function lowerCode(source: string, at: number): number {
  const code = source.charCodeAt(at);
  return code >= 0x41 && code <= 0x5a ? code + 0x20 : code;
}

/**
 * If `token` is an abbreviation in brackets, the first token of its long form, which ends just before it; else -1.
 * Its letters must occur in order in the long form, the first at the start of a word. Schwartz and Hearst 2003.
 */
export function longFormStart(text: ScannedText, token: number): number {
  const { source, starts, ends, gaps, flags, kinds } = text;
  if (gaps[token] !== OPENING_BRACKET || gaps[token + 1] < CLOSING_BRACKET || !(flags[token] & INNER_CAPITAL))
    return -1;
  if (kinds[token] !== WORD || ends[token] - starts[token] > MAX_ABBREVIATION_LENGTH) return -1;

  let earliest = token - 1;
  const reach = Math.min(MAX_LONG_FORM_TOKENS, ends[token] - starts[token] + 2);
  while (gaps[earliest] <= SLASH && token - earliest < reach) earliest--;

  let at = ends[token - 1];
  const isPlural = source[ends[token] - 1] === 's';
  for (let letter = ends[token] - (isPlural ? 2 : 1); letter >= starts[token]; letter--) {
    const wanted = lowerCode(source, letter);
    if (wanted < 0x30) continue;
    const mustStartWord = letter === starts[token];
    do at--;
    while (
      at >= starts[earliest] &&
      (lowerCode(source, at) !== wanted || (mustStartWord && lowerCode(source, at - 1) >= 0x30))
    );
    if (at < starts[earliest]) return -1;
  }
  let first = token - 1;
  while (starts[first] > at) first--;
  return ends[token - 1] - starts[first] > ends[token] - starts[token] + 1 ? first : -1;
}
