import { readGraphletKey } from '../graphlets/orbits.ts';
import type { Tables } from '../model/tables.ts';
import { wordIdOf } from '../text/scanned-text.ts';
import { scan } from '../text/scanner.ts';
import { INNER_CAPITAL } from '../text/word-form.ts';
import { type Corpus, trainingBatches, trainingVocabulary } from './corpus.ts';
import type { TrainingSettings } from './training-options.ts';

/** The commonest spelling of each word of a graphlet, as a model stores them: people should not have to read stems. */
export async function findSpellings(
  corpus: Corpus,
  settings: TrainingSettings,
  { words, graphlets }: Tables,
): Promise<Uint8Array> {
  const tallies = new Map<number, Map<string, number>>();
  for (let at = 0; at < graphlets.rows.length; at += graphlets.rowLength) {
    for (const id of readGraphletKey(graphlets.rows, at).wordIds) if (!tallies.has(id)) tallies.set(id, new Map());
  }
  const vocabulary = trainingVocabulary(settings);
  for await (const batch of trainingBatches(corpus, settings)) {
    vocabulary.useWords(words);
    for (const document of batch) {
      const text = scan(document, vocabulary);
      for (let token = 0; token < text.tokenCount; token++) {
        const tally = tallies.get(wordIdOf(text, text.termOf[token]));
        if (!tally) continue;
        const written = vocabulary.spellings[text.forms[token]];
        const spelling = text.flags[token] & INNER_CAPITAL ? written : written.toLowerCase();
        tally.set(spelling, (tally.get(spelling) ?? 0) + 1);
      }
    }
  }
  const lines = Array.from({ length: words.size }, (_, id) => {
    const ranked = [...(tallies.get(id) ?? [])].sort(([a, ofA], [b, ofB]) => ofB - ofA || (a < b ? -1 : 1));
    return ranked[0]?.[0] ?? '';
  });
  return Buffer.from(lines.join('\n'));
}
