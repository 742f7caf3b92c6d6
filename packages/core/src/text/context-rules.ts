import { ENGLISH } from './languages.ts';
import { PUNCTUATION, type ScannedText, SENTENCE_END, SLASH, SPACE, spellingOf } from './scanned-text.ts';
import {
  ADJECTIVE,
  DETERMINER,
  GERUND,
  NOUN,
  OTHER,
  PARTICIPLE,
  PLURAL_NOUN,
  PREPOSITION,
  tagsOf,
  VERB,
} from './tags.ts';
import {
  ATTACHED,
  CAN_BE_NOUN,
  CAPITAL_STOP_WORD,
  CAPITALISED,
  HEADING_WORD,
  INTEGER,
  LETTER,
  NOISE,
  SHORTENED,
  STATISTIC,
  STOP,
  TAKES_NUMBER,
  UPPER_CASE,
  WORD,
} from './word-form.ts';

const MAX_HEADING_WORDS = 6;
const COMPARED = / ?[=<>≤≥]/y;
const REPORTED = /[ :=,([\]]{1,4}[-−<>]?\d/y;
const PER_CENT = / ?%/y;

function isFollowedBy(text: ScannedText, token: number, pattern: RegExp): boolean {
  pattern.lastIndex = text.ends[token];
  return pattern.test(text.source);
}

function followsWord({ gaps, kinds }: ScannedText, token: number): boolean {
  return gaps[token] === SPACE && kinds[token - 1] === WORD;
}

/** "METHODS:", "Main outcome measures:", "RESULTS We found", or "Background." as a sentence of its own. */
function headingLength(text: ScannedText, first: number): number {
  const { flags, gaps, kinds, source, ends } = text;
  let end = first;
  let capitalsEnd = first;
  let labelWords = 0;
  let otherWords = 0;
  do {
    const isLabel = flags[end] & HEADING_WORD;
    if (isLabel) labelWords++;
    else if (kinds[end] !== STOP) otherWords++;
    const isLabelInCapitals = flags[end] & UPPER_CASE && (isLabel || spellingOf(text, end) === 'AND');
    if (capitalsEnd === end++ && isLabelInCapitals) capitalsEnd++;
  } while (gaps[end] <= SLASH && end - first < MAX_HEADING_WORDS);

  const endsInLabel = (flags[end - 1] & HEADING_WORD) !== 0;
  if (labelWords > 0 && source[ends[end - 1]] === ':') {
    if (flags[first] & flags[end - 1] & UPPER_CASE || (endsInLabel && otherWords <= 1)) return end - first;
  }
  if (endsInLabel && otherWords === 0 && gaps[end] === SENTENCE_END && end < text.tokenCount) return end - first;
  return flags[capitalsEnd] & UPPER_CASE ? 0 : capitalsEnd - first;
}

/** In a sentence without lower case, "ALL" and "WAS" are the ordinary words, and capitals make no names. */
function demoteIfShouted(text: ScannedText, first: number): void {
  const { flags, gaps, kinds } = text;
  let end = first;
  do {
    if (/\p{Ll}/u.test(spellingOf(text, end))) return;
  } while (gaps[++end] !== SENTENCE_END);
  if (end - first < 3) return;
  for (let token = first; token < end; token++) {
    if (flags[token] & CAPITAL_STOP_WORD) kinds[token] = STOP;
    if (text.vocabulary.language === ENGLISH) text.tags[token] = tagsOf(spellingOf(text, token).toLowerCase()).tag;
  }
}

function kindOfLetter(text: ScannedText, token: number): number {
  const { flags, gaps, kinds, tags } = text;
  const spelling = spellingOf(text, token);
  if (isFollowedBy(text, token, COMPARED)) return NOISE;
  const attachedBefore = followsWord(text, token);
  if (spelling === 'I') return attachedBefore && flags[token - 1] & TAKES_NUMBER ? ATTACHED : STOP;
  if (spelling === 'A') return attachedBefore && tags[token - 1] === NOUN ? ATTACHED : STOP;
  const attachedAfter = gaps[token + 1] === SPACE && kinds[token + 1] === WORD;
  const isSymbol = (flags[token] & CAPITALISED && spelling <= 'Z') || /\p{sc=Greek}/u.test(spelling.normalize('NFKC'));
  return isSymbol && (attachedBefore || attachedAfter) ? ATTACHED : STOP;
}

function kindInContext(text: ScannedText, token: number): number {
  const flags = text.flags[token];
  if (flags & LETTER) return kindOfLetter(text, token);
  if (flags & INTEGER) {
    const named = followsWord(text, token) && text.flags[token - 1] & TAKES_NUMBER;
    return named && !isFollowedBy(text, token, PER_CENT) ? ATTACHED : NOISE;
  }
  const isFigure = isFollowedBy(text, token, REPORTED) || (token > 0 && isFollowedBy(text, token - 1, PER_CENT));
  return isFigure ? NOISE : text.kinds[token];
}

/** "machine learning", "the increase", "of sleep apnoea" and "a distributed system" hold no verb. */
function tagInContext(text: ScannedText, token: number): number {
  const { flags, gaps, kinds, tags } = text;
  const tag = tags[token];
  const before = gaps[token] === SPACE ? tags[token - 1] : OTHER;
  const goesOn = gaps[token + 1] === SPACE;
  if (tag === PARTICIPLE) return before === DETERMINER && goesOn && kinds[token + 1] === WORD ? ADJECTIVE : tag;
  if (before === DETERMINER || (before === ADJECTIVE && kinds[token - 1] === WORD)) {
    return tag === GERUND || flags[token] & CAN_BE_NOUN ? NOUN : tag;
  }
  const leadsNoun = goesOn && kinds[token + 1] === WORD && tags[token + 1] <= PLURAL_NOUN;
  const opensPhrase = gaps[token] !== SPACE || (before === PREPOSITION && spellingOf(text, token - 1) !== 'to');
  if (tag === VERB && flags[token] & CAN_BE_NOUN && opensPhrase && leadsNoun) return NOUN;
  const takesObject = goesOn && tags[token + 1] === DETERMINER;
  const endsCompound = tag === GERUND && before === NOUN && kinds[token - 1] === WORD;
  return endsCompound && !takesObject && (!goesOn || tags[token + 1] > PLURAL_NOUN || flags[token] & CAN_BE_NOUN)
    ? NOUN
    : tag;
}

/** Corrects the kind and tag of the few tokens that their spelling alone does not decide. */
export function applyContextRules(text: ScannedText): void {
  const { gaps, kinds, tags, starts, ends, tokenCount } = text;
  for (let token = 0; token < tokenCount; token++) {
    const flags = text.flags[token];
    if (flags & SHORTENED && starts[token + 1] - ends[token] <= '. '.length && token + 1 < tokenCount) {
      gaps[token + 1] = Math.min(gaps[token + 1], token + 1 === text.titleTokenCount ? SENTENCE_END : PUNCTUATION);
    }
    if (gaps[token] === SENTENCE_END && flags & CAPITALISED) {
      const heading = token < text.titleTokenCount ? 0 : headingLength(text, token);
      if (heading > 0) {
        kinds.fill(NOISE, token, token + heading);
        token += heading - 1;
        gaps[token + 1] = SENTENCE_END;
        continue;
      }
      if (flags & (UPPER_CASE | LETTER)) demoteIfShouted(text, token);
    }
    if (flags & (LETTER | INTEGER | STATISTIC)) kinds[token] = kindInContext(text, token);
    else if (kinds[token] === WORD && tags[token] >= GERUND && tags[token] <= VERB)
      tags[token] = tagInContext(text, token);
  }
}
