import type { LabelledDocument } from '@keytruss/core/learning';

/**
 * Labels by an odd custom: those of `words` that the text holds. Any model finds the topics of `inventedCorpus`, but
 * only one that has learned the custom finds these.
 */
export function labelledBy(words: string[], documents: LabelledDocument[]): LabelledDocument[] {
  return documents.map((document) => ({
    ...document,
    keywords: words.filter((word) => document.text?.includes(word)),
  }));
}

/** Each document gets the labels of the next one that shares none with it. */
export function withShuffledLabels(documents: LabelledDocument[]): LabelledDocument[] {
  return documents.map((document, at) => {
    const others = [...documents.slice(at), ...documents];
    const donor = others.find(({ keywords }) => !keywords.some((keyword) => document.keywords.includes(keyword)));
    return { ...document, keywords: donor?.keywords ?? [] };
  });
}
