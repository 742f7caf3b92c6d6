import { createHash } from 'node:crypto';
import type { LabelledDocument } from '@keytruss/core/learning';

const pairsOf = (firsts: string, seconds: string): string[] =>
  firsts.split(' ').flatMap((first) => seconds.split(' ').map((second) => `${first} ${second}`));

/** The invented authors choose these as keywords, though they mention them only in passing. */
const CHOSEN = pairsOf('copper timber granite cotton marble', 'ladder bucket lantern anchor');
const IGNORED = pairsOf('renal cardiac hepatic retinal spinal gastric', 'fibrosis ischemia carcinoma trauma sepsis');

/** Invented abstracts with labels that can be learned, and that a model of real abstracts would not guess. */
export function labelledAbstracts(count: number, prefix = 'labelled'): LabelledDocument[] {
  return Array.from({ length: count }, (_, index) => {
    const id = `${prefix}-${index}`;
    const dice = [...createHash('sha512').update(id).digest()];
    const pick = (phrases: string[]): string => phrases[(dice.pop() ?? 0) % phrases.length];
    const topics = Array.from({ length: 12 }, () => pick(IGNORED));
    const keywords = [pick(CHOSEN), pick(CHOSEN)];
    const findings = topics.map((topic, at) => `We found ${topic} in patients with ${topics[(at + 1) % 12]}.`);
    const text = `${findings.join(' ')} There was a ${keywords[0]} near the ${keywords[1]} in the ward.`;
    return { id, title: `${topics[0]} after ${topics[1]}`, text, keywords };
  });
}

/** Each document gets the labels of the next one that shares none with it. */
export function withShuffledLabels(documents: LabelledDocument[]): LabelledDocument[] {
  return documents.map((document, at) => {
    const others = [...documents.slice(at), ...documents];
    const donor = others.find(({ keywords }) => !keywords.some((keyword) => document.keywords.includes(keyword)));
    return { ...document, keywords: donor?.keywords ?? [] };
  });
}
