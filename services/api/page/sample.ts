import type { KeywordDocument } from '@keytruss/core';

/** What the page opens with. The study is invented. */
export const SAMPLE: Partial<KeywordDocument> = {
  title: 'Gut microbiota, oxidative stress and insulin resistance after night shift work',
  text:
    'Night shift work disturbs the circadian rhythm and raises the risk of type 2 diabetes. We asked whether the gut ' +
    'microbiota links a disturbed circadian rhythm to insulin resistance. Nurses gave stool and blood samples before ' +
    'and after a month of night shift work. The gut microbiota lost species that make short-chain fatty acids, while ' +
    'markers of oxidative stress and of the inflammatory response rose. Insulin resistance grew most in nurses with ' +
    'the lowest levels of short-chain fatty acids and the poorest sleep quality. In mice, transfer of their gut ' +
    'microbiota caused oxidative stress and insulin resistance, and dietary fibre prevented both. Dietary fibre may ' +
    'lower the risk of type 2 diabetes in shift workers.',
  keywords: ['gut microbiota', 'insulin resistance', 'circadian rhythm', 'shift work', 'oxidative stress', 'nursing'],
};
