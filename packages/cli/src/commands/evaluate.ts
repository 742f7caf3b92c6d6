import { METHOD_NAMES } from '@keytruss/core';
import { type Command, Option } from 'commander';
import { defineCommand, positiveInteger, setting } from '../define-command.ts';
import { addExtractionOptions } from '../extraction-options.ts';
import { addReaderOptions } from '../reader-options.ts';
import { addTrainingOptions } from '../training-options.ts';

export function registerEvaluate(program: Command): void {
  const methods = `those to compare, each NAME or NAME:TOP, with commas between: ${METHOD_NAMES.join(', ')}`;
  const command = defineCommand(program, 'evaluate <files...>', "score methods against the documents' own keywords", [
    'evaluate labelled.jsonl --method ranker,corerank,tfidf',
    'evaluate labelled.jsonl --unit word --window 11 --method dens,inf,textrank:33%',
    'evaluate labelled.jsonl --folds 5 --json',
    'evaluate labelled.jsonl --plot windows.svg',
  ])
    .addOption(
      setting('--method <names>', methods).argParser((names, earlier?: string) =>
        earlier ? `${earlier},${names}` : names,
      ),
    )
    .addOption(
      new Option('--protocol <name>', 'match whole phrases or single words; as --unit by default').choices([
        'phrase',
        'word',
      ]),
    )
    .option('--folds <n>', 'cross-validate: train on the other folds for each', positiveInteger)
    .option('--plot <file.svg>', 'draw F1 against window size; of every method, unless --method names some')
    .option('--json', 'print JSON')
    .action(async (paths, flags) => (await import('./evaluate-action.ts')).evaluateFiles(paths, flags));
  addReaderOptions(addTrainingOptions(addExtractionOptions(command, ['method'])));
}
