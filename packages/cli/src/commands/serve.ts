import { availableParallelism } from 'node:os';
import { type Command, InvalidArgumentError, type OptionValues } from 'commander';
import { addOptions, defineCommand, positiveInteger, setting } from '../define-command.ts';
import { addExtractionOptions, extractionOptions, threadsOption } from '../extraction-options.ts';
import { addRecordOptions, readerOptions } from '../reader-options.ts';

function portNumber(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65_535) throw new InvalidArgumentError('It must be from 0 to 65535.');
  return Number(value);
}

async function run(flags: OptionValues): Promise<void> {
  const { host, port, token, maxQueue, threads = availableParallelism() } = flags;
  const choices = { extraction: extractionOptions(flags), reading: readerOptions(flags), env: process.env };
  const { serve } = await import('@keytruss/api');
  const server = await serve({ host, port, token, maxQueue, threads, ...choices });
  const stopped = new Promise((resolve) => process.once('SIGTERM', resolve).once('SIGINT', resolve));
  process.stdout.write(`listening on ${server.url}\n`);
  await stopped;
  await server.close();
}

export function registerServe(program: Command): void {
  const command = defineCommand(program, 'serve', 'serve the HTTP API, and a page that explains keywords', [
    'serve',
    'serve --port 9000 --top 5',
  ]).action(run);
  addOptions(command, 'Server', [
    setting('--host <address>', 'any but loopback needs a token').default('127.0.0.1'),
    setting('--port <n>', '0 takes a free one').argParser(portNumber).default(8080),
    setting('--token <secret>', 'what requests must send as a bearer token; safer in the environment'),
    setting('--max-queue <n>', 'requests under way, past which others get 429').argParser(positiveInteger).default(512),
    threadsOption(),
  ]);
  addRecordOptions(addExtractionOptions(command));
}
