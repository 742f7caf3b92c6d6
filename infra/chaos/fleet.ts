import { setTimeout as sleep } from 'node:timers/promises';
import { runProgram, type ServiceProcess, until } from '../testing/processes.ts';
import type { TestPipeline } from '../testing/test-pipeline.ts';
import type { Dice } from './dice.ts';

export const SERVICES = ['ingest', 'graph-worker', 'scorer', 'indexer', 'graphlet-miner'];

/** The running services. Where a call names a service, the dice choose among its processes. */
export interface Fleet {
  join(service: string): void;
  /** Waits until every process is ready. */
  ready(): Promise<void>;
  /** Kills a process, and starts another in its place. */
  kill(service: string): void;
  /** Kills the children in which the workers extract, as the kernel does when memory is short. */
  killChildren(): Promise<void>;
  freeze(service: string, ms: number): Promise<void>;
  /** Asks a process to stop, and waits until it has. */
  leave(service: string): Promise<void>;
  /** Stops all. Gives the last words of each process that ever ended unasked, or with a failure. */
  stop(): Promise<string[]>;
}

interface Member extends ServiceProcess {
  service: string;
}

export function createFleet(pipeline: TestPipeline, dice: Dice): Fleet {
  const members = new Set<Member>();
  const failures = new Set<string>();
  const choose = (service: string): Member => dice.pick([...members].filter((member) => member.service === service));

  function report({ service, child, lines }: Member): void {
    failures.add(`${service} ended with ${child.signalCode ?? child.exitCode}:\n${lines.slice(-5).join('\n')}`);
  }

  function join(service: string): void {
    const member = { ...pipeline.start(service), service };
    members.add(member);
    member.child.on('close', () => members.has(member) && report(member));
  }

  async function dismiss(member: Member): Promise<void> {
    members.delete(member);
    // Until it has started, Node's own handler takes the signal.
    await until('a start', () => member.lines.length > 0);
    if ((await member.stop()) !== 0) report(member);
  }

  return {
    join,
    async ready() {
      for (const member of members) await until('readiness', async () => (await member.get('/readyz')).status === 200);
    },
    kill(service) {
      const member = choose(service);
      members.delete(member);
      member.child.kill('SIGKILL');
      join(service);
    },
    async killChildren() {
      const parents = [...members].map(({ child }) => child.pid).join();
      const { stdout } = await runProgram('pgrep', ['-P', parents], {});
      // Unlike process.kill, this goes on past one that has ended meanwhile.
      await runProgram('sh', ['-c', 'kill -9 "$@"', 'sh', ...stdout.split('\n').filter(Boolean)], {});
    },
    async freeze(service, ms) {
      const { child } = choose(service);
      child.kill('SIGSTOP');
      await sleep(ms);
      child.kill('SIGCONT');
    },
    leave: (service) => dismiss(choose(service)),
    async stop() {
      await Promise.all([...members].map(dismiss));
      return [...failures];
    },
  };
}
