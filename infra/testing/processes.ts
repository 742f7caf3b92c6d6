import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { packageFile } from '@keytruss/pipeline';

export type Environment = Record<string, string>;

export interface Finished {
  status: number;
  stdout: string;
  stderr: string;
}

export interface ServiceProcess {
  child: ChildProcess;
  /** Its log so far, and whatever it wrote to stderr. */
  lines: string[];
  /** Asks its monitoring port. */
  get(path: string): Promise<{ status: number; text: string }>;
  /** Gives the exit status, or null if the signal killed it. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

export const CLI: string = packageFile('dist/cli.js');

/** The developer's own KEYTRUSS_ variables may name real servers, so none is passed on. */
export function childEnvironment(env: Environment): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('KEYTRUSS_'));
  return { ...Object.fromEntries(inherited), ...env };
}

/** Polls until `probe` gives something truthy, and returns that. */
export async function until<Value>(
  what: string,
  probe: () => Value,
  seconds = 60,
): Promise<NonNullable<Awaited<Value>>> {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await sleep(100)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`waited ${seconds} s in vain for ${what}`);
}

export function runProgram(
  program: string,
  args: string[],
  env: Environment,
  input?: string | Buffer,
): Promise<Finished> {
  return new Promise((resolve, reject) => {
    const options = { env: childEnvironment(env), maxBuffer: 2 ** 29 };
    const child = execFile(program, args, options, (error, stdout, stderr) => {
      if (child.exitCode === null || child.exitCode < 0) reject(error);
      else resolve({ status: child.exitCode, stdout, stderr });
    });
    // A program that fails early closes its input, and its status says so.
    child.stdin?.on('error', () => {}).end(input);
  });
}

/** Runs the built command to its end. */
export function runKeytruss(args: string[], env: Environment, input?: string): Promise<Finished> {
  return runProgram(process.execPath, [CLI, ...args], env, input);
}

/** Starts `keytruss run <service>`, by default from the build. */
export function startService(service: string, env: Environment, cli: string = CLI): ServiceProcess {
  const child = spawn(process.execPath, [cli, 'run', service], {
    env: childEnvironment({ KEYTRUSS_METRICS_PORT: '0', ...env }),
  });
  const exited = once(child, 'close');
  const lines: string[] = [];
  for (const input of [child.stdout, child.stderr]) createInterface({ input }).on('line', (line) => lines.push(line));
  return {
    child,
    lines,
    async get(path) {
      const started = await until(`${service} to start`, () => lines.find((line) => line.includes('"msg":"started"')));
      const response = await fetch(`http://127.0.0.1:${JSON.parse(started).port}${path}`);
      return { status: response.status, text: await response.text() };
    },
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}
