import { selectVertices } from '../graph/vertices.ts';
import { mix } from '../hashing.ts';
import type { CorpusStatistics } from '../model/tables.ts';
import { findCandidates } from '../ranker/candidates.ts';
import { type Evidence, gatherEvidence } from '../ranker/evidence.ts';
import { FEATURES, SCREENING_COUNT } from '../ranker/features.ts';
import { BLOCK, FeatureBlock } from '../ranker/forest.ts';
import { measureGraphs } from '../ranker/graph-measures.ts';
import { PRIOR, type Scorers, shortlistCandidates } from '../ranker/rank-candidates.ts';
import { describeBriefly } from '../ranker/screening-features.ts';
import { scan } from '../text/scanner.ts';
import { asUnseen } from './as-unseen.ts';
import { boost, type Examples } from './boosting.ts';
import { type LabelledDocument, trainingVocabulary } from './corpus.ts';
import { fitNetwork } from './fit-network.ts';
import { labelsOf } from './labels.ts';
import type { TrainingSettings } from './training-options.ts';

const SCREENING = { trees: 36, learningRate: 0.33, l2: 40, featureShare: 0.7 };
const DETAILED = { trees: 100, learningRate: 0.13, l2: 100, featureShare: 0.3 };
/** The detailed forest sees each document this many times, with the corpus thinned differently. */
const DETAILED_ROUNDS = 2;
/** The screening forest learns from every keyword, and from a share of the other candidates if there are many. */
const DOCUMENTS_PER_THINNING = 1500;

/** Gathers examples row by row. */
class ExampleList {
  readonly #featureCount: number;
  readonly #blocks: Uint8Array[] = [];
  readonly #labels: number[] = [];
  readonly #weights: number[] = [];
  readonly #baseScores: number[] = [];

  constructor(featureCount: number) {
    this.#featureCount = featureCount;
  }

  add({ values }: FeatureBlock, place: number, label: number, weight: number, baseScore: number): void {
    const at = this.#labels.length % BLOCK;
    if (at === 0) this.#blocks.push(new Uint8Array(this.#featureCount * BLOCK));
    const block = this.#blocks[this.#blocks.length - 1];
    for (let start = 0; start < block.length; start += BLOCK) block[start + at] = values[start + place];
    this.#labels.push(label);
    this.#weights.push(weight);
    this.#baseScores.push(baseScore);
  }

  toColumns(): Examples {
    const count = this.#labels.length;
    const columns = Array.from({ length: this.#featureCount }, (_, feature) => {
      const column = new Uint8Array(count);
      for (let at = 0; at < count; at++)
        column[at] = this.#blocks[Math.floor(at / BLOCK)][feature * BLOCK + (at % BLOCK)];
      return column;
    });
    const baseScores = Float32Array.from(this.#baseScores);
    return {
      count,
      columns,
      labels: Uint8Array.from(this.#labels),
      weights: Uint8Array.from(this.#weights),
      baseScores,
    };
  }
}

/** Trains the forests and the network on documents that `statistics` has counted. `onStep` is told the share of the work done. */
export async function fitRanker(
  documents: readonly LabelledDocument[],
  statistics: CorpusStatistics,
  settings: TrainingSettings,
  onStep: (share: number) => Promise<void>,
): Promise<Scorers> {
  const vocabulary = trainingVocabulary(settings);
  const featuresUpTo = (count: number): number[] =>
    FEATURES.slice(0, count).flatMap(({ group }, feature) => (settings.without.includes(group) ? [] : [feature]));
  let visits = 0;
  const forEachDocument = (visit: (evidence: Evidence, labels: Uint8Array, index: number) => void): void => {
    vocabulary.useWords(statistics.tables.words);
    for (const [index, document] of documents.entries()) {
      const text = scan(document, vocabulary);
      const vertices = selectVertices(text, true);
      const candidates = findCandidates(text);
      const own = labelsOf(text, candidates, document.keywords);
      const measures = measureGraphs(text, vertices, statistics, own.ofTerm);
      visit(
        gatherEvidence(text, vertices, measures, candidates, statistics, asUnseen(own, visits++)),
        own.ofCandidate,
        index,
      );
    }
  };

  const block = new FeatureBlock(SCREENING_COUNT);
  const thinning = Math.ceil(documents.length / DOCUMENTS_PER_THINNING);
  const all = new ExampleList(SCREENING_COUNT);
  forEachDocument((evidence, labels, index) => {
    for (let candidate = 0; candidate < labels.length; candidate++) {
      if (!labels[candidate] && (mix(mix(index) + candidate) >>> 0) % thinning !== 0) continue;
      describeBriefly(evidence, candidate, block.values, 0);
      block.seal(SCREENING_COUNT);
      all.add(block, 0, labels[candidate], labels[candidate] ? 1 : thinning, PRIOR);
    }
  });
  const screening = await boost(all.toColumns(), { ...SCREENING, features: featuresUpTo(SCREENING_COUNT) }, (trees) =>
    onStep((0.3 * trees) / SCREENING.trees),
  );

  const best = new ExampleList(FEATURES.length);
  for (let round = 0; round < DETAILED_ROUNDS; round++) {
    forEachDocument((evidence, labels) => {
      const { shortlist, scores, block: features } = shortlistCandidates(evidence, screening);
      for (const [place, candidate] of shortlist.entries())
        best.add(features, place, labels[candidate], 1, scores[candidate]);
    });
  }
  const examples = best.toColumns();
  const network = fitNetwork(examples, featuresUpTo(FEATURES.length));
  const detailed = await boost(examples, { ...DETAILED, features: featuresUpTo(FEATURES.length) }, (trees) =>
    onStep(0.4 + (0.6 * trees) / DETAILED.trees),
  );
  return { screening, detailed, network };
}
