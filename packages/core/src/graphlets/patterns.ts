import type { Model } from '../model/model.ts';
import { AS_KEYWORD, DOCUMENTS } from '../model/tables.ts';
import { graphletLogOdds } from './naive-bayes.ts';
import { readGraphletKey } from './orbits.ts';

/** A frequent graphlet, in words. */
export interface Pattern {
  /** Its shape, 2 to 15: see `ORBIT_EDGES`. */
  orbit: number;
  /** Each word's commonest spelling, the pivot first. */
  words: string[];
  /** The training documents that hold it. */
  support: number;
  /** Those in which the pivot is part of a keyword. */
  keywordCount: number;
  /** What it adds to the pivot's log-odds of being a keyword. */
  logOdds: number;
}

/** Makes the function that spells out a row of a model's graphlet table. */
export function patternReader({ statistics, spellings }: Model): (row: number) => Pattern {
  const { graphlets } = statistics.tables;
  const lines = new TextDecoder().decode(spellings).split('\n');
  return (row) => {
    const { orbit, wordIds } = readGraphletKey(graphlets.rows, row * graphlets.rowLength);
    const support = graphlets.count(row, DOCUMENTS);
    const keywordCount = graphlets.count(row, AS_KEYWORD);
    const logOdds = graphletLogOdds(statistics, support, keywordCount);
    return { orbit, words: wordIds.map((id) => lines[id]), support, keywordCount, logOdds };
  };
}

/** Every frequent graphlet of a model. */
export function* patternsOf(model: Model): Iterable<Pattern> {
  const read = patternReader(model);
  for (let row = 0; row < model.statistics.tables.graphlets.size; row++) yield read(row);
}
