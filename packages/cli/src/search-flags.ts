import type { Command, Option } from 'commander';
import { addOptions, setting } from './define-command.ts';

const HEADING = 'Search engine';

const FLAGS: Record<string, string> = {
  '--search-api-key <key>': 'API key; prefer the variable, since other users can see arguments',
  '--search-ca <file>': 'PEM file of the certificate authority to trust',
  '--search-allow <actions>': "in someone else's index, also create and/or delete documents: create,delete",
  '--search-fields <names>': 'other field names, such as keywords=tags,title=headline',
  '--search-id <template>': "a document's id in the index, such as pmid-{id} or {meta.doi}",
  '--search-routing <template>': "a document's routing value, such as {meta.journal}",
  '--search-wait-seconds <n>': "how long a batch waits for documents missing from someone else's index (default: 3)",
  '--search-retry-seconds <n>': 'how long to retry a busy or absent engine (default: 600); the indexer never gives up',
};

/** Adds the flags of `SearchOptions`, each with its variable: `--search-api-key` is `KEYTRUSS_SEARCH_API_KEY`. */
export function addSearchFlags(command: Command): Command {
  const options = Object.entries(FLAGS).map(([flags, description]) => setting(flags, description));
  return addOptions(command, HEADING, options);
}

export function searchUrlOption(): Option {
  const description = "the indexer's index: opensearch+, elasticsearch+ or meilisearch+http(s)://host/index";
  return setting('--search-url <url>', description).helpGroup(`${HEADING}:`);
}
