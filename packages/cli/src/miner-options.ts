import type { Command } from 'commander';
import { addOptions, positiveInteger, setting, toggle } from './define-command.ts';
import { addTrainingOptions } from './training-options.ts';

/** For the graphlet-miner. It includes the training options. */
export function addMinerOptions(command: Command): Command {
  return addOptions(addTrainingOptions(command), 'Retraining', [
    setting('--retrain-cron <pattern>', 'when to retrain, or off').default('0 3 * * *'),
    setting('--retrain-timezone <name>', 'the time zone of that pattern, such as Europe/Paris').default('UTC'),
    setting('--promotion <mode>', 'who promotes a candidate that passes the gate')
      .choices(['auto', 'manual'])
      .default('auto'),
    setting('--min-held-out <n>', 'the fewest held-out documents that a promotion may rest on')
      .argParser(positiveInteger)
      .default(100),
    setting('--reference <file>', 'labelled documents on which a candidate must be no worse either'),
    setting('--keep-models <n>', 'how many of the newest models to keep, besides those in use')
      .argParser(positiveInteger)
      .default(5),
    toggle('--auto-rescore', 'rescore after a retraining, if the active model has changed'),
  ]);
}
