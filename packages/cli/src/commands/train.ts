import type { Command } from 'commander';
import { defineCommand, setting, toggle } from '../define-command.ts';
import { addReaderOptions } from '../reader-options.ts';
import { addTrainingOptions } from '../training-options.ts';

export function registerTrain(program: Command): void {
  const command = defineCommand(program, 'train <files...>', 'train a model on documents with known keywords', [
    'train labelled.jsonl --out my.model',
    'train baseline/ updatefiles/ --out pubmed.model',
  ])
    .requiredOption('--out <file>', 'the model file to write')
    .addOption(setting('--language <code>', 'the language of the model; English by default'))
    .addOption(toggle('--no-hold-out', 'train on all documents, keeping none to measure the model on'))
    .action(async (paths, flags) => (await import('./train-action.ts')).train(paths, flags));
  addReaderOptions(addTrainingOptions(command));
}
