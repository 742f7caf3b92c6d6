import { BLOCK } from './forest.ts';

export type FeatureGroup = 'position' | 'form' | 'corpus' | 'graph' | 'graphlet' | 'rivals';

// A model refers to features by their place in these lists: a change here is a change of the model format.

/** Cheap enough to work out for every candidate. */
const SCREENING = {
  tokens: ['form', 'number of words'],
  characters: ['form', 'length in letters'],
  lastTag: ['form', 'part of speech of its last word'],
  shape: ['form', 'inner capitals, digits or hyphens'],
  frequency: ['position', 'occurrences'],
  first: ['position', 'how early it occurs'],
  title: ['position', 'in the title'],
  freeLeft: ['position', 'how often it starts a noun phrase'],
  freeRight: ['position', 'how often it ends a noun phrase'],
  free: ['position', 'occurrences as a whole noun phrase'],
  alias: ['form', 'is or has an abbreviation'],
  leastWordFrequency: ['position', 'occurrences of its rarest word'],
  documents: ['corpus', 'training documents that hold it'],
  keywordRate: ['corpus', 'how often it was a keyword where it occurred'],
  labels: ['corpus', 'training documents with it as a keyword'],
  leastIdf: ['corpus', 'rarity of its commonest word'],
  leastWordRate: ['corpus', 'how often its weakest word was in a keyword'],
  meanWordRate: ['corpus', 'how often its words were in keywords'],
  startRate: ['corpus', 'how often its first word started a keyword'],
  endRate: ['corpus', 'how often its last word ended a keyword'],
  tfIdf: ['corpus', 'frequency times rarity'],
} as const;

/** Worked out for the shortlist only. */
const DETAILED = {
  worstTag: ['form', 'its least noun-like word'],
  lastWordLength: ['form', 'length of its last word'],
  capitalised: ['form', 'capitalised within sentences'],
  last: ['position', 'how late it last occurs'],
  firstInText: ['position', 'how early it occurs after the title'],
  sentences: ['position', 'share of sentences that hold it'],
  frequencyShare: ['position', "its share of its rarest word's occurrences"],
  relativeFrequency: ['position', 'occurrences, against those of the commonest word'],
  titleWords: ['position', 'share of its words in the title'],
  titleLength: ['position', 'length of the title'],
  latestWord: ['position', 'how early all its words have occurred'],
  aliasFrequency: ['position', 'occurrences of its abbreviation or long form'],
  aliasTitle: ['position', 'its abbreviation or long form in the title'],
  beforePunctuation: ['position', 'how often punctuation follows it'],
  listed: ['position', 'occurrences in a list'],
  keywords: ['corpus', 'training documents where it occurred as a keyword'],
  labelRate: ['corpus', 'uses as a keyword, against occurrences'],
  absentLabels: ['corpus', 'uses as a keyword of documents that lack it'],
  cohesion: ['corpus', 'how often its words occur as this phrase'],
  greatestWordRate: ['corpus', 'how often its strongest word was in a keyword'],
  greatestIdf: ['corpus', 'rarity of its rarest word'],
  lastIdf: ['corpus', 'rarity of its last word'],
  aliasLabels: ['corpus', 'uses of its abbreviation or long form as a keyword'],
  leastRepetition: ['corpus', 'how much documents tend to repeat its words'],
  lastEnding: ['corpus', 'how often words that end like it were in keywords'],
  leastEnding: ['corpus', 'how often words that end like its weakest were in keywords'],
  meanBefore: ['corpus', 'how often the words before it led into a keyword'],
  bestBefore: ['corpus', 'how often the best word before it led into a keyword'],
  meanAfter: ['corpus', 'how often the words after it followed a keyword'],
  bestAfter: ['corpus', 'how often the best word after it followed a keyword'],
  leftExtension: ['corpus', 'keyword words just before it'],
  rightExtension: ['corpus', 'keyword words just after it'],
  leastCore: ['graph', 'weighted core number of its outermost word'],
  titlePull: ['graph', 'how close its words are to those of the title'],
  variety: ['graph', 'how varied the neighbours of its words are'],
  leastCoreRank: ['graph', 'CoreRank of its weakest word'],
  greatestCoreRank: ['graph', 'CoreRank of its strongest word'],
  leastGraphletOdds: ['graphlet', 'graphlet log-odds of its weakest word'],
  meanGraphletOdds: ['graphlet', 'mean graphlet log-odds of its words'],
  score: ['rivals', 'its screening score'],
  place: ['rivals', 'its place in the shortlist'],
  behind: ['rivals', 'distance behind the best candidate'],
  totalMass: ['rivals', 'strength of the whole shortlist'],
  leastWordMass: ['rivals', 'strength of the candidates that share its words'],
  shareOfWordMass: ['rivals', 'its strength against the candidates that share its words'],
  aliasScore: ['rivals', 'score of its abbreviation or long form'],
  longerMargin: ['rivals', 'lead of the best longer phrase that holds it'],
  longerFrequency: ['rivals', 'how often it occurs within a longer candidate'],
  shorterMargin: ['rivals', 'lead of the best shorter phrase within it'],
  shorterFrequency: ['rivals', 'how often a shorter candidate occurs only within it'],
} as const;

type FeatureName = keyof typeof SCREENING | keyof typeof DETAILED;

export interface Feature {
  name: string;
  group: FeatureGroup;
  description: string;
}

export const FEATURES: readonly Feature[] = Object.entries({ ...SCREENING, ...DETAILED }).map(
  ([name, [group, description]]) => ({ name, group, description }),
);
export const SCREENING_COUNT: number = Object.keys(SCREENING).length;

/** Where each feature's values start in a block. */
export const F = Object.fromEntries(FEATURES.map(({ name }, index) => [name, index * BLOCK])) as Readonly<
  Record<FeatureName, number>
>;
