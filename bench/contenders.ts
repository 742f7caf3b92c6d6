import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { KeywordDocument } from '@keytruss/core';
import { build } from 'rolldown';
import { peakMegabytes } from './process-costs.ts';
import { pythonWith } from './python.ts';

export interface Contender {
  name: string;
  /** Keytruss's options; a peer has none. */
  options?: object;
  python?: boolean;
  /** Too slow for more than the unseen abstracts. */
  slow?: boolean;
}

export const CONTENDERS: readonly Contender[] = [
  { name: 'ranker', options: {} },
  { name: 'retext-keywords' },
  { name: 'corerank', options: { method: 'corerank' } },
  { name: 'rapid-textrank', python: true },
  { name: 'dens', options: { method: 'dens', decomposition: 'truss', window: 11 } },
  { name: 'plain' },
  { name: 'textrank', options: { method: 'textrank' } },
  { name: 'yake-rust', python: true },
  { name: 'rakun2', python: true },
  { name: 'yake', python: true, slow: true },
  { name: 'keybert', python: true, slow: true },
];

export interface ContenderProcess {
  extract(documents: readonly KeywordDocument[]): Promise<{ cpuSeconds: number; keywords: string[][] }>;
  /** Ends the process, and gives its peak memory in MB. */
  stop(): number;
}

const DRIVER_FOLDER = '.cache/bench';

/** Bundled, so that no TypeScript loader adds to a contender's time or memory. */
export async function buildDriver(): Promise<void> {
  await build({
    input: 'bench/contenders/javascript.ts',
    platform: 'node',
    external: /^[^./]/,
    output: { dir: DRIVER_FOLDER },
  });
}

/** Starts a contender in a process of its own, which waits for documents. */
export function startContender({ name, options, python }: Contender): ContenderProcess {
  const [program, ...args] = python
    ? [pythonWith([name]), 'bench/contenders/python.py', name]
    : [process.execPath, `${DRIVER_FOLDER}/javascript.js`, options ? JSON.stringify(options) : name];
  const child = spawn(program, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    async extract(documents) {
      child.stdin.write(`${JSON.stringify(documents)}\n`);
      const reply = await replies.next();
      if (reply.done) throw new Error(`${name} ended early`);
      return JSON.parse(reply.value);
    },
    stop() {
      const peak = peakMegabytes(Number(child.pid));
      child.stdin.end();
      return peak;
    },
  };
}
