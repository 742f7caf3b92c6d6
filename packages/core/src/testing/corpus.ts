import { mix } from '../hashing.ts';
import type { LabelledDocument } from '../training/corpus.ts';

const TOPICS =
  `kidney stone, gut microbiota, sleep apnoea, hip fracture, vitamin deficiency, retinal detachment, wheat rust,
  coral bleaching, insulin resistance, lung fibrosis, bone marrow, heart valve, malaria vaccine, soil erosion`.split(
    /,\s+/,
  );
const FILLERS = 'cohort sample baseline clinic survey protocol region period visit record trend margin'.split(' ');

/** Made-up abstracts whose keywords are the two topics that each is about; a third topic is only mentioned. */
export function inventedCorpus(count: number, seed: number = 1): LabelledDocument[] {
  let draws = 0;
  const pick = (items: readonly string[]): string => items[(mix(mix(seed) + draws++) >>> 0) % items.length];
  const filler = (): string => `${pick(FILLERS)} ${pick(FILLERS)}`;
  return Array.from({ length: count }, (_, index) => {
    const [main, second, aside] = [pick(TOPICS), pick(TOPICS), pick(TOPICS)];
    const text = [
      `The ${filler()} had ${main} with ${second}.`,
      `A ${filler()} was taken for each ${filler()}, apart from ${aside}.`,
      `In the ${filler()}, ${main} followed ${second} at the ${filler()}.`,
    ].join(' ');
    return { id: `${seed}-${index}`, title: `On ${main} and the ${filler()}`, text, keywords: [main, second] };
  });
}
