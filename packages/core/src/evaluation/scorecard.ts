import type { Keyword } from '../records.ts';
import type { LabelledDocument } from '../training/corpus.ts';
import { type Accuracy, accuracyOf, countHits, normalisePhrases, normaliseWords } from './protocols.ts';

export const PROTOCOLS = ['phrase', 'word'] as const;
export type Protocol = (typeof PROTOCOLS)[number];

/** Accuracies from 0 to 1, macro-averaged but for `topFiveWords`. */
export interface Scores extends Accuracy {
  /** Phrase protocol: of the first five and ten keywords. */
  at5?: Accuracy;
  at10?: Accuracy;
  /** Word protocol: micro-averaged, recall being over the known words in the text, five at most. Nabhan and Shaalan. */
  topFiveWords?: Accuracy;
}

function mean(accuracies: readonly Accuracy[]): Accuracy {
  const of = (name: keyof Accuracy): number =>
    accuracies.reduce((sum, one) => sum + one[name], 0) / Math.max(1, accuracies.length);
  return { precision: of('precision'), recall: of('recall'), f1: of('f1') };
}

/** Scores one method's results against known keywords, a document at a time. */
export class Scorecard {
  readonly #protocol: Protocol;
  readonly #whole: Accuracy[] = [];
  readonly #at5: Accuracy[] = [];
  readonly #at10: Accuracy[] = [];
  readonly #topFive = { hits: 0, found: 0, findable: 0 };

  constructor(protocol: Protocol) {
    this.#protocol = protocol;
  }

  add(document: LabelledDocument, keywords: readonly Pick<Keyword, 'text'>[]): void {
    const normalise = this.#protocol === 'phrase' ? normalisePhrases : normaliseWords;
    const found = normalise(keywords.map(({ text }) => text));
    const gold = normalise(document.keywords);
    this.#whole.push(accuracyOf(found, gold));
    if (this.#protocol === 'phrase') {
      this.#at5.push(accuracyOf(found, gold, 5));
      this.#at10.push(accuracyOf(found, gold, 10));
      return;
    }
    const words = normaliseWords([
      `${document.title ?? ''} ${document.text ?? ''}`.replace(/[^\p{L}\p{N}'’-]+/gu, ' '),
    ]);
    this.#topFive.hits += countHits(found.slice(0, 5), gold);
    this.#topFive.found += Math.min(5, found.length);
    this.#topFive.findable += Math.min(5, countHits([...new Set([...words, ...found])], gold));
  }

  /** Each document's headline F1: at ten for phrases, of the whole list for words. */
  get f1s(): number[] {
    return (this.#protocol === 'phrase' ? this.#at10 : this.#whole).map(({ f1 }) => f1);
  }

  get scores(): Scores {
    if (this.#protocol === 'phrase') return { ...mean(this.#whole), at5: mean(this.#at5), at10: mean(this.#at10) };
    const { hits, found, findable } = this.#topFive;
    const share = (part: number, whole: number): number => part / Math.max(1, whole);
    const topFiveWords = {
      precision: share(hits, found),
      recall: share(hits, findable),
      f1: share(2 * hits, found + findable),
    };
    return { ...mean(this.#whole), topFiveWords };
  }
}
