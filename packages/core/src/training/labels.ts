import { hashKey, type KeyHash } from '../hashing.ts';
import {
  AFTER_KEYWORD,
  AS_FIRST,
  AS_KEYWORD,
  AS_LAST,
  BEFORE_KEYWORD,
  DOCUMENTS,
  TABLE_SHAPES,
  TOKENS,
} from '../model/tables.ts';
import type { Candidates } from '../ranker/candidates.ts';
import { type ScannedText, SPACE } from '../text/scanned-text.ts';

/** What one document's known keywords add to the counts of a corpus. */
export interface Labels {
  /** The distinct keywords, in the text or not. */
  hashes: KeyHash[];
  /** 1 for each candidate that is a keyword. */
  ofCandidate: Uint8Array;
  /** 1 for each term that is part of a keyword. */
  ofTerm: Uint8Array;
  /** For each term, its counts for the word table. */
  wordCounts: Int32Array;
}

const WORD_COUNTS = TABLE_SHAPES.words.countLength;

function keysOf(text: ScannedText, keywords: readonly string[]): string[] {
  return [...new Set(keywords.map((keyword) => text.vocabulary.keyOf(keyword)))].filter((key) => key !== '');
}

/** 1 for each term that is part of one of the keywords. */
export function keywordTerms(text: ScannedText, keywords: readonly string[]): Uint8Array {
  const keys = keysOf(text, keywords);
  const stems = new Set(keys.flatMap((key) => key.split(' ')));
  const allKeys = ` ${keys.join(' | ')} `;
  const marks = new Uint8Array(text.termCount);
  for (let term = 0; term < text.termCount; term++) {
    const key = text.vocabulary.keys[text.termForms[term]];
    // A compound such as "long-term" has several stems, which must stand together.
    if (key.includes(' ') ? allKeys.includes(` ${key} `) : stems.has(key)) marks[term] = 1;
  }
  return marks;
}

export function labelsOf(text: ScannedText, candidates: Candidates, keywords: readonly string[]): Labels {
  const { termOf, gaps } = text;
  const hashes = keysOf(text, keywords).map(hashKey);
  const ofCandidate = new Uint8Array(candidates.phrases.count);
  for (const { a, b } of hashes) {
    const candidate = candidates.phrases.find(a, b);
    if (candidate >= 0) ofCandidate[candidate] = 1;
  }

  const ofTerm = keywordTerms(text, keywords);
  const wordCounts = new Int32Array(text.termCount * WORD_COUNTS);
  for (let token = 0; token < text.tokenCount; token++) {
    const at = termOf[token] * WORD_COUNTS;
    wordCounts[at + DOCUMENTS] = 1;
    wordCounts[at + AS_KEYWORD] = ofTerm[termOf[token]];
    wordCounts[at + TOKENS]++;
  }
  for (let at = 0; at < 3 * candidates.occurrenceCount; at += 3) {
    if (!ofCandidate[candidates.occurrences[at]]) continue;
    const first = candidates.occurrences[at + 1];
    const last = candidates.occurrences[at + 2];
    wordCounts[termOf[first] * WORD_COUNTS + AS_FIRST] = 1;
    wordCounts[termOf[last] * WORD_COUNTS + AS_LAST] = 1;
    if (gaps[first] === SPACE) wordCounts[termOf[first - 1] * WORD_COUNTS + BEFORE_KEYWORD]++;
    if (gaps[last + 1] === SPACE) wordCounts[termOf[last + 1] * WORD_COUNTS + AFTER_KEYWORD]++;
  }
  return { hashes, ofCandidate, ofTerm, wordCounts };
}
