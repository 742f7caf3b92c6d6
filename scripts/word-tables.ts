import { createRequire } from 'node:module';
import type { Plugin } from 'rolldown';

const require = createRequire(import.meta.url);

/**
 * Inlines wink-lexicon's tables as JSON. As published they are a statement a word, and the bundler adds a getter for
 * each, which together take a fifth of the command's start.
 */
export const wordTablesAsJson: Plugin = {
  name: 'word-tables-as-json',
  load(path) {
    if (!/wink-lexicon[\\/]src[\\/](lexicon|wn-noun-exceptions)\.js$/.test(path)) return null;
    const literal = JSON.stringify(JSON.stringify(require(path)));
    return `export default JSON.parse(${literal});`;
  },
};
