import type { Format } from './format.ts';
import type { FormatName } from './read-options.ts';

/** Each reader loads when a file needs it, which keeps the start of the CLI short. */
export const FORMATS: Record<FormatName, () => Promise<Format>> = {
  jsonl: async () => (await import('./json.ts')).jsonLines,
  json: async () => (await import('./json.ts')).json,
  text: async () => (await import('./plain-text.ts')).text,
};
