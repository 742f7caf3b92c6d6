import { readFileSync } from 'node:fs';
import {
  DECOMPOSITIONS,
  type ExtractionOptions,
  KeywordError,
  METHOD_NAMES,
  resolveOptions,
  UNITS,
} from '@keytruss/core';
import { systemReason } from '@keytruss/formats';
import { type Command, type Option, type OptionValues } from 'commander';
import { addOptions, positiveInteger, setting, toggle } from './define-command.ts';

/** Anything else stays text, for `resolveOptions` to accept or to quote in its refusal. */
export function numberIfNumeric(value: string): number | string {
  return /^-?(\d+\.?\d*|\.\d+)(e-?\d+)?$/.test(value) ? Number(value) : value;
}

function readList(path: string): string[] {
  try {
    const lines = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)).split(/[\r\n]+/);
    return lines.map((line) => line.trim()).filter((line) => line !== '' && !line.startsWith('#'));
  } catch (cause) {
    throw new KeywordError('INVALID_OPTION', `cannot read the list ${path}: ${systemReason(cause)}`, { cause });
  }
}

function options(): Option[] {
  return [
    setting('--method <name>', METHOD_NAMES.join(', ')),
    setting('--top <n>', 'how many keywords: a count, a share such as 33%, or elbow').argParser(numberIfNumeric),
    setting('--unit <unit>', UNITS.join(' or ')),
    setting('--decomposition <name>', DECOMPOSITIONS.join(', ')),
    setting('--window <words>', 'the span within which words are joined in the graph').argParser(numberIfNumeric),
    toggle('--no-pos-filter', 'keep every part of speech in the graph'),
    setting('--min-score <score>', 'leave out keywords that score less').argParser(numberIfNumeric),
    setting('--language <code>', 'the language of documents that name none'),
    setting('--stop-words <file>', 'words that no keyword may hold, one a line').argParser(readList),
    setting('--block-phrases <file>', 'phrases that are never keywords, one a line').argParser(readList),
    setting('--model <file>', 'a trained model, in place of the bundled one'),
  ];
}

/** Adds the options of extraction, but for those named in `except`, such as `method`. */
export function addExtractionOptions(command: Command, except: readonly string[] = []): Command {
  return addOptions(
    command,
    'Extraction',
    options().filter((option) => !except.includes(option.attributeName())),
  );
}

/** The options of extraction that the user gave, checked, as `createExtractor` takes them. */
export function extractionOptions(flags: OptionValues): ExtractionOptions & { model?: string } {
  const names = options().map((option) => option.attributeName());
  // Commander fills in `posFilter: true`, which is no choice of the user's.
  const given = names.filter((name) => flags[name] !== undefined && flags[name] !== true);
  const { model, ...chosen } = Object.fromEntries(given.map((name) => [name, flags[name]]));
  resolveOptions(chosen);
  return model === undefined ? chosen : { ...chosen, model };
}

export function threadsOption(): Option {
  return setting('--threads <n>', 'threads that extract; one a core by default').argParser(positiveInteger);
}
