import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { CLI, childEnvironment, type Environment } from './processes.ts';

export interface ApiServer {
  url: string;
  child: ChildProcess;
  /** Posts a value as JSON, or a string or bytes as they are. */
  post(path: string, body: unknown): Promise<{ status: number; body: unknown }>;
  /** Gives the exit status. */
  stop(): Promise<number | null>;
}

/** Starts `keytruss serve` on a free port, by default from the build. */
export async function startApi(args: string[] = [], env: Environment = {}, cli: string = CLI): Promise<ApiServer> {
  const child = spawn(process.execPath, [cli, 'serve', '--port', '0', ...args], { env: childEnvironment(env) });
  const exited = once(child, 'close');
  const log = text(child.stderr);
  const { value: line } = await createInterface({ input: child.stdout })[Symbol.asyncIterator]().next();
  if (line === undefined) throw new Error(`serve did not start: ${await log}`);
  const url = line.replace('listening on ', '');
  return {
    url,
    child,
    async post(path, value) {
      const body = typeof value === 'string' || value instanceof Uint8Array ? value : JSON.stringify(value);
      const response = await fetch(url + path, { method: 'POST', body });
      return { status: response.status, body: await response.json() };
    },
    async stop() {
      child.kill();
      return (await exited)[0];
    },
  };
}
