import { forEachKnownGraphlet } from '../graphlets/known-graphlets.ts';
import { ORBIT_EDGES } from '../graphlets/orbits.ts';
import { type Pattern, patternReader } from '../graphlets/patterns.ts';
import type { Model } from '../model/model.ts';
import type { ScannedText } from '../text/scanned-text.ts';
import type { Graphlet } from './explanation.ts';

const SHOWN = 4;

/** Makes the function that gives the known graphlets around some terms of a text, by their log-odds. */
export function graphletFinder(text: ScannedText, model: Model): (terms: readonly number[]) => Graphlet[] {
  const read = patternReader(model);
  const ofTerm: Pattern[][] = [];
  forEachKnownGraphlet(text, model.statistics, (pivot, row) => (ofTerm[pivot] ??= []).push(read(row)));
  return (terms) =>
    [...new Set(terms)]
      .flatMap((term) => ofTerm[term] ?? [])
      .sort((a, b) => b.logOdds - a.logOdds)
      .slice(0, SHOWN)
      .map((pattern) => ({ ...pattern, edges: ORBIT_EDGES.get(pattern.orbit) ?? [] }));
}
