import { scratch } from '../scratch.ts';
import { STOP } from '../text/word-form.ts';
import type { Evidence } from './evidence.ts';
import { BLOCK } from './forest.ts';

/** How the shortlisted candidates share words. Each set is a bit per place in the shortlist. */
export interface Overlaps {
  /** For each term, the candidates that hold it. */
  holders: Int32Array;
  /** For each candidate, the others that hold all its words; that it holds all the words of; that share two or more. */
  longer: Int32Array;
  shorter: Int32Array;
  sharingTwo: Int32Array;
}

const holderBuffer = scratch(Int32Array);
const longer = new Int32Array(BLOCK);
const shorter = new Int32Array(BLOCK);
const sharingTwo = new Int32Array(BLOCK);

/** The first place in a set that is not empty. */
export function firstPlace(set: number): number {
  return 31 - Math.clz32(set & -set);
}

/** Holds until the next call. */
export function findOverlaps({ text, candidates }: Evidence, shortlist: readonly number[]): Overlaps {
  const { termOf, kinds, termCount } = text;
  const { firsts, lasts } = candidates.phrases;
  const holders = holderBuffer(termCount).fill(0, 0, termCount);
  for (let place = 0; place < shortlist.length; place++) {
    for (let token = firsts[shortlist[place]]; token <= lasts[shortlist[place]]; token++)
      holders[termOf[token]] |= 1 << place;
  }
  shorter.fill(0);
  for (let place = 0; place < shortlist.length; place++) {
    let all = ~(1 << place);
    let once = 0;
    let twice = 0;
    for (let token = firsts[shortlist[place]]; token <= lasts[shortlist[place]]; token++) {
      const set = holders[termOf[token]];
      all &= set;
      if (kinds[token] === STOP) continue;
      twice |= once & set;
      once |= set;
    }
    longer[place] = all;
    sharingTwo[place] = twice & ~(1 << place);
    for (let rest = all; rest !== 0; rest &= rest - 1) shorter[firstPlace(rest)] |= 1 << place;
  }
  return { holders, longer, shorter, sharingTwo };
}
