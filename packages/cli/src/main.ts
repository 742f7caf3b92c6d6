#!/usr/bin/env node
import { Command } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { registerDeadLetters } from './commands/dead-letters.ts';
import { registerEvaluate } from './commands/evaluate.ts';
import { registerExplain } from './commands/explain.ts';
import { registerExtract } from './commands/extract.ts';
import { registerMigrate } from './commands/migrate.ts';
import { registerModels } from './commands/models.ts';
import { registerPatterns } from './commands/patterns.ts';
import { registerPublish } from './commands/publish.ts';
import { registerRescore } from './commands/rescore.ts';
import { registerRetrain } from './commands/retrain.ts';
import { registerRun } from './commands/run.ts';
import { registerServe } from './commands/serve.ts';
import { registerStatus } from './commands/status.ts';
import { registerSweep } from './commands/sweep.ts';
import { registerTrain } from './commands/train.ts';
import { EXIT, reportFailure } from './exit.ts';

/** Each adds its command to the program, and imports its implementation only when it runs. */
const COMMANDS: ((program: Command) => void)[] = [
  // One a line, in the order of the help.
  registerExtract,
  registerTrain,
  registerEvaluate,
  registerExplain,
  registerPatterns,
  registerServe,
  registerPublish,
  registerSweep,
  registerRun,
  registerStatus,
  registerRetrain,
  registerModels,
  registerRescore,
  registerDeadLetters,
  registerMigrate,
];

// Compose files and shell scripts pass a variable that is not set as an empty one.
for (const [name, value] of Object.entries(process.env)) {
  if (name.startsWith('KEYTRUSS_') && value === '') delete process.env[name];
}

// A reader that has had enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  process.exit(error.code === 'EPIPE' ? EXIT.done : reportFailure(error));
});

/** Commander puts a suggestion on a line of its own. */
function oneLine(message: string): string {
  return message.replace(/^error:/, 'keytruss:').replace(/\n(?=.)/g, ' ');
}

const program = new Command('keytruss')
  .description('Keyword extraction from graphs of words')
  .version(manifest.version)
  .configureOutput({ outputError: (message, write) => write(oneLine(message)) })
  .exitOverride();
for (const register of COMMANDS) register(program);

try {
  await program.parseAsync();
} catch (error) {
  const status = reportFailure(error);
  // Open connections or an unfinished read must not keep a failed command alive, but its output is let out first.
  process.stdout.write('', () => process.stderr.write('', () => process.exit(status)));
}
