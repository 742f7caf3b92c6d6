import type { Command } from 'commander';
import { defineCommand, positiveInteger, setting } from '../define-command.ts';

const actions = (): Promise<typeof import('./models-action.ts')> => import('./models-action.ts');

export function registerModels(program: Command): void {
  const parent = defineCommand(program, 'models', "list, compare and switch the pipeline's models", [
    'models',
    'models import my.model --promote',
    'models diff 3f9c2a7d41b08e65',
    'models rollback',
  ]);
  parent
    .command('list', { isDefault: true })
    .description('list the models with their figures, newest first')
    .option('--json', 'JSON Lines, with the whole manifest')
    .action(async (flags) => (await actions()).list(flags));
  parent
    .command('promote <id>')
    .description('make a model the active one, whatever the gate said')
    .action(async (id) => (await actions()).promote(id));
  parent
    .command('rollback [id]')
    .description('go back to the previous model, or this one, and stay there until unpinned')
    .action(async (id) => (await actions()).rollback(id));
  parent
    .command('unpin')
    .description('let retraining promote models again')
    .action(async () => (await actions()).unpin());
  parent
    .command('export [id]')
    .description('write a model, by default the active one, to a file')
    .requiredOption('--out <file>', 'the model file to write')
    .action(async (id, flags) => (await actions()).exportModel(id, flags));
  parent
    .command('import <file>')
    .description('store a model file, and print its id')
    .option('--promote', 'make it the active model too')
    .action(async (path, flags) => (await actions()).importModel(path, flags));
  parent
    .command('diff <id> [other-id]')
    .description('show the documents that get most worse: from the active model to this one, or from this to the other')
    .option('--limit <n>', 'how many documents', positiveInteger, 10)
    .option('--json', 'JSON Lines')
    .addOption(setting('--model <file>', "the graph-workers' own model, which is active until one is promoted"))
    .action(async (id, otherId, flags) => (await import('./models-diff-action.ts')).diff(id, otherId, flags));
}
