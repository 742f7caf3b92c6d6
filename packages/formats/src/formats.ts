import type { Format } from './format.ts';
import type { FormatName } from './read-options.ts';

const LOADERS: Record<FormatName, () => Promise<Format>> = {
  jsonl: async () => (await import('./json.ts')).jsonLines,
  json: async () => (await import('./json.ts')).json,
  'pubmed-xml': async () => (await import('./pubmed-xml.ts')).pubmedXml,
  medline: async () => (await import('./medline.ts')).medline,
  ris: async () => (await import('./ris.ts')).ris,
  csv: async () => (await import('./csv.ts')).csv,
  markdown: async () => (await import('./markdown.ts')).markdown,
  text: async () => (await import('./plain-text.ts')).text,
};

const loaded: Partial<Record<FormatName, Promise<Format>>> = {};

/** Each reader loads when a file first needs it, which keeps the start of the CLI short. */
export function loadFormat(name: FormatName): Promise<Format> {
  return (loaded[name] ??= LOADERS[name]());
}
