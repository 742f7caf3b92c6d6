import { bestFirst, keptCount, limitOf, roundScore } from '../methods/cut-off.ts';
import type { Top } from '../options.ts';
import type { Keyword } from '../records.ts';
import { WORD } from '../text/word-form.ts';
import { ALIAS, ROW_LENGTH } from './candidates.ts';
import { BLOCK } from './forest.ts';
import { firstPlace } from './overlaps.ts';
import { BLOCKED, type Ranking } from './rank-candidates.ts';
import { probabilityOf } from './scales.ts';

/** What is left of a candidate's probability once a variant of it is chosen. Authors seldom list both. */
const VARIANT_SHARE = 0.75;
/** A fragment of a chosen phrase is listed only if it is still this likely; it never just fills the list. */
const LEAST_FOR_FRAGMENT = 0.1;

const probabilities = new Float64Array(BLOCK);

interface Choice {
  candidate: number;
  score: number;
}

function aliasOf({ evidence, scores }: Ranking, candidate: number): number {
  const alias = evidence.candidates.rows[candidate * ROW_LENGTH + ALIAS];
  return alias >= 0 && scores[alias] !== BLOCKED ? alias : -1;
}

/** After the choice of the candidate at `place`, drops its alias and marks down its variants. */
function markDownRivals(ranking: Ranking, place: number): void {
  const { shortlist, overlaps } = ranking;
  const { frequencies } = ranking.evidence.candidates.phrases;
  const frequency = frequencies[shortlist[place]];
  const longer = overlaps.longer[place];
  const shorter = overlaps.shorter[place];
  for (let rivals = longer | shorter | overlaps.sharingTwo[place]; rivals !== 0; rivals &= rivals - 1) {
    const rival = firstPlace(rivals);
    // Of two nested phrases, the shorter is a term in its own right if it also occurs without the longer.
    const rivalFrequency = frequencies[shortlist[rival]];
    if (shorter & (1 << rival) && rivalFrequency > frequency) continue;
    if (longer & (1 << rival) && rivalFrequency < frequency) continue;
    probabilities[rival] *= VARIANT_SHARE;
    if (shorter & (1 << rival) && probabilities[rival] < LEAST_FOR_FRAGMENT) probabilities[rival] = 0;
  }
  const alias = aliasOf(ranking, shortlist[place]);
  const aliasPlace = alias < 0 ? -1 : shortlist.indexOf(alias);
  if (aliasPlace >= 0) probabilities[aliasPlace] = 0;
}

function chooseFromShortlist(ranking: Ranking, limit: number): Choice[] {
  const { shortlist, scores } = ranking;
  for (let place = 0; place < shortlist.length; place++) probabilities[place] = probabilityOf(scores[shortlist[place]]);
  const chosen: Choice[] = [];
  while (chosen.length < limit) {
    const [place] = bestFirst(probabilities, shortlist.length, 1);
    if (place === undefined) break;
    chosen.push({ candidate: shortlist[place], score: probabilities[place] });
    probabilities[place] = 0;
    markDownRivals(ranking, place);
  }
  return chosen;
}

/** Lengthens a list past the shortlist, with the candidates that bring a word that it lacks. */
function chooseFromRest(ranking: Ranking, chosen: Choice[], limit: number): void {
  const { text, candidates } = ranking.evidence;
  const { count, firsts, lasts } = candidates.phrases;
  const covered = new Uint8Array(text.termCount);
  const cover = (candidate: number): boolean => {
    let isNew = false;
    for (let token = firsts[candidate]; token <= lasts[candidate]; token++) {
      isNew ||= text.kinds[token] === WORD && !covered[text.termOf[token]];
      covered[text.termOf[token]] = 1;
    }
    return isNew;
  };
  const coverAlias = (candidate: number): boolean =>
    aliasOf(ranking, candidate) >= 0 && cover(aliasOf(ranking, candidate));
  for (const { candidate } of chosen) {
    cover(candidate);
    coverAlias(candidate);
  }
  for (const candidate of bestFirst(ranking.scores, count, count, BLOCKED)) {
    if (chosen.length === limit) return;
    if (!cover(candidate)) continue;
    coverAlias(candidate);
    chosen.push({ candidate, score: Math.min(probabilityOf(ranking.scores[candidate]), chosen.at(-1)?.score ?? 1) });
  }
}

/** The best candidates, one at a time, so that a shorter list is the start of a longer one. */
export function chooseKeywords(ranking: Ranking, top: Top): Keyword[] {
  const { phrases } = ranking.evidence.candidates;
  const limit = limitOf(top);
  const chosen = chooseFromShortlist(ranking, limit);
  if (chosen.length < limit && phrases.count > ranking.shortlist.length) chooseFromRest(ranking, chosen, limit);
  const kept = keptCount(
    chosen.map(({ score }) => score),
    top,
  );
  return chosen.slice(0, kept).map(({ candidate, score }) => {
    const keyword = phrases.keyword(candidate, roundScore(score));
    const alias = aliasOf(ranking, candidate);
    if (alias >= 0) keyword.aliases = [phrases.keyword(alias, score).text];
    return keyword;
  });
}
