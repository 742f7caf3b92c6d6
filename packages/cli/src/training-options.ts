import type { TrainingOptions } from '@keytruss/core/learning';
import type { Command, OptionValues } from 'commander';
import { addOptions, positiveInteger, setting, toggle } from './define-command.ts';

/** For commands that train. Each has `--language` from elsewhere. */
export function addTrainingOptions(command: Command): Command {
  return addOptions(command, 'Training', [
    setting('--min-support <n>', 'in how many documents a graphlet must occur; 5 by default').argParser(
      positiveInteger,
    ),
    toggle('--hubs', 'keep stop words in graphlets: more recall for graphlet-bayes, and slower'),
  ]);
}

export function trainingOptions({ minSupport, hubs, language, holdOut }: OptionValues): TrainingOptions {
  return { minSupport, hubs, language, holdOut };
}
