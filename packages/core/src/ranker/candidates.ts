import { scratch } from '../scratch.ts';
import { PhraseTable } from '../text/phrase-table.ts';
import { OPENING_BRACKET, type ScannedText, SLASH, SPACE } from '../text/scanned-text.ts';
import { ADJECTIVE, GERUND, PARTICIPLE, PREPOSITION } from '../text/tags.ts';
import { ATTACHED, CAN_BE_NOUN, CAPITALISED, INTEGER, NOISE, STOP, WEAK_STOP_WORD, WORD } from '../text/word-form.ts';
import { longFormStart } from './abbreviations.ts';

const MAX_TOKENS = 5;
const MAX_CONTENT_WORDS = 4;

// What is known of a candidate's occurrences is a row of `Candidates.rows`, with these columns.
export const FIRST_TOKEN = 0;
/** The first token outside the title, or -1. */
export const FIRST_IN_TEXT = 1;
export const LAST_TOKEN = 2;
/** Occurrences that no noun or adjective extends to the left; to the right; on either side. */
export const FREE_LEFT = 3;
export const FREE_RIGHT = 4;
export const FREE = 5;
/** 0 if not in the title; else 1, plus 1 if free on the right there, plus 2 if free on the left. */
export const IN_TITLE = 6;
/** The candidate that is its abbreviation or long form, or -1. */
export const ALIAS = 7;
export const ROW_LENGTH = 8;

/** The phrases that the ranker chooses from. Holds until the next call. */
export interface Candidates {
  phrases: PhraseTable;
  rows: Int32Array;
  /** Every occurrence, as three numbers: its candidate, its first token and its last. */
  occurrences: Int32Array;
  occurrenceCount: number;
}

// A token's role in candidates.
const STARTS = 1;
const CONTINUES = 2;
const ENDS = 4;
const ANYWHERE = STARTS | CONTINUES | ENDS;
/** Makes a neighbouring candidate part of a longer noun phrase. */
const EXTENDS = 8;
const CONTENT = 16;

const phrases = new PhraseTable();
const roleBuffer = scratch(Uint8Array);
const rowBuffer = scratch(Int32Array);
const occurrenceBuffer = scratch(Int32Array);

function roleOf(text: ScannedText, token: number): number {
  const { kinds, tags, gaps } = text;
  const flags = text.flags[token];
  switch (kinds[token]) {
    case WORD: {
      if (tags[token] <= ADJECTIVE) return ANYWHERE | CONTENT | EXTENDS;
      const isName = flags & CAPITALISED && gaps[token] === SPACE && token >= text.titleTokenCount;
      if (tags[token] === GERUND || flags & CAN_BE_NOUN || isName) return ANYWHERE | CONTENT;
      return tags[token] === PARTICIPLE ? STARTS | CONTINUES | CONTENT : 0;
    }
    case ATTACHED: {
      const followsWord = gaps[token] === SPACE && kinds[token - 1] === WORD;
      return (flags & INTEGER ? 0 : STARTS) | CONTINUES | EXTENDS | (followsWord ? ENDS : 0);
    }
    case STOP:
      if (!(flags & WEAK_STOP_WORD)) return 0;
      return tags[token] === PREPOSITION ? CONTINUES : ANYWHERE;
    default:
      return 0;
  }
}

function addOccurrence(
  candidates: Candidates,
  text: ScannedText,
  roles: Uint8Array,
  first: number,
  last: number,
): number {
  const { rows, occurrences } = candidates;
  const candidate = phrases.add(first, last);
  const row = candidate * ROW_LENGTH;
  if (phrases.frequencies[candidate] === 1) {
    rows[row + FIRST_TOKEN] = first;
    rows[row + FIRST_IN_TEXT] = rows[row + ALIAS] = -1;
    rows[row + FREE_LEFT] = rows[row + FREE_RIGHT] = rows[row + FREE] = rows[row + IN_TITLE] = 0;
  }
  const left = text.gaps[first] === SPACE && roles[first - 1] & EXTENDS ? 0 : 1;
  const right = text.gaps[last + 1] === SPACE && roles[last + 1] & EXTENDS ? 0 : 1;
  rows[row + LAST_TOKEN] = first;
  rows[row + FREE_LEFT] += left;
  rows[row + FREE_RIGHT] += right;
  rows[row + FREE] += left & right;
  if (first < text.titleTokenCount) rows[row + IN_TITLE] = Math.max(rows[row + IN_TITLE], 1 + right + 2 * left);
  else if (rows[row + FIRST_IN_TEXT] < 0) rows[row + FIRST_IN_TEXT] = first;
  const at = 3 * candidates.occurrenceCount++;
  occurrences[at] = candidate;
  occurrences[at + 1] = first;
  occurrences[at + 2] = last;
  return candidate;
}

/** If `token` defines an abbreviation, links it to its long form, which is a candidate however it is made up. */
function linkAlias(candidates: Candidates, text: ScannedText, roles: Uint8Array, token: number): void {
  const { rows } = candidates;
  const first = longFormStart(text, token);
  if (first < 0 || text.kinds.subarray(first, token).includes(NOISE)) return;
  const short = phrases.findSpan(token, token);
  let long = phrases.findSpan(first, token - 1);
  if (long < 0) long = addOccurrence(candidates, text, roles, first, token - 1);
  if (long === short || rows[short * ROW_LENGTH + ALIAS] >= 0 || rows[long * ROW_LENGTH + ALIAS] >= 0) return;
  rows[short * ROW_LENGTH + ALIAS] = long;
  rows[long * ROW_LENGTH + ALIAS] = short;
}

function repeatsTerm({ termOf }: ScannedText, first: number, last: number): boolean {
  for (let earlier = first; earlier < last; earlier++) if (termOf[earlier] === termOf[last]) return true;
  return false;
}

/** Every run of up to four different content words that can end a noun phrase, with "of" allowed inside. */
export function findCandidates(text: ScannedText): Candidates {
  const { tokenCount, gaps } = text;
  const roles = roleBuffer(tokenCount + 1);
  let hasCandidate = false;
  for (let token = 0; token <= tokenCount; token++) {
    roles[token] = roleOf(text, token);
    hasCandidate ||= (roles[token] & (CONTENT | ENDS)) === (CONTENT | ENDS);
  }
  let capacity = 1;
  for (let token = 0, run = 0; token < tokenCount; token++) {
    // A text of nothing but verbs still has keywords.
    if (!hasCandidate && text.kinds[token] === WORD) roles[token] = ANYWHERE | CONTENT;
    run = roles[token] === 0 ? 0 : gaps[token] > SLASH ? 1 : Math.min(run + 1, MAX_TOKENS);
    capacity += run + (gaps[token] === OPENING_BRACKET ? 1 : 0);
  }
  phrases.reset(text, capacity);
  const candidates = {
    phrases,
    rows: rowBuffer(capacity * ROW_LENGTH),
    occurrences: occurrenceBuffer(capacity * 3),
    occurrenceCount: 0,
  };

  for (let first = 0; first < tokenCount; first++) {
    if (!(roles[first] & STARTS)) continue;
    for (let last = first, words = 0; last < first + MAX_TOKENS; last++) {
      if (last > first && (gaps[last] > SLASH || !(roles[last] & CONTINUES) || repeatsTerm(text, first, last))) break;
      if (roles[last] & CONTENT && ++words > MAX_CONTENT_WORDS) break;
      if (words > 0 && roles[last] & ENDS) addOccurrence(candidates, text, roles, first, last);
    }
    if (gaps[first] === OPENING_BRACKET && roles[first] & EXTENDS) linkAlias(candidates, text, roles, first);
  }
  return candidates;
}
