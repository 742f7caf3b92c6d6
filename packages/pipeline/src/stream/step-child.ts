import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { packageFile } from '../package-file.ts';
import type { StepReply, StepTask } from './step-worker.ts';

const HEAP_MB = 2048;
const IDLE_MS = 60_000;

interface Running {
  process: ChildProcess;
  /** Aborts, with the cause, once the process is gone or given up. */
  ended: AbortController;
  /** The extraction that it is set up for, as JSON. */
  setUpFor?: string;
}

function start(): Running {
  const ended = new AbortController();
  const process = fork(packageFile('dist/step-worker.js'), {
    execArgv: [`--max-old-space-size=${HEAP_MB}`],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  process.on('error', (error) => ended.abort(error));
  process.on('exit', (status, signal) => ended.abort(new Error(`its process exited with ${signal ?? status}`)));
  // One that could not be started has no id, and Node would send the signal without one.
  if (process.pid !== undefined) ended.signal.addEventListener('abort', () => process.kill('SIGKILL'));
  return { process, ended };
}

/** A process for one task at a time. It starts when needed, and ends when it fails or has long been idle. */
export class StepChild {
  #running?: Running;
  #idleTimer?: NodeJS.Timeout;
  #isClosed = false;

  async run(task: StepTask): Promise<string[]> {
    if (this.#isClosed) throw new Error('the service is stopping');
    clearTimeout(this.#idleTimer);
    if (this.#running?.ended.signal.aborted !== false) this.#running = start();
    const running = this.#running;
    const { process, ended } = running;
    const wanted = JSON.stringify(task.setup?.extraction);
    try {
      process.send(running.setUpFor === wanted ? { ...task, setup: undefined } : task);
      running.setUpFor = wanted;
      const [reply] = (await once(process, 'message', { signal: ended.signal })) as [StepReply];
      if ('failure' in reply) throw new Error(reply.failure);
      this.#idleTimer = setTimeout(() => ended.abort(), IDLE_MS).unref();
      return reply.outputs;
    } catch (error) {
      // A step that was cut off may have left the extractor's caches half written.
      ended.abort(error);
      throw ended.signal.reason;
    }
  }

  close(): void {
    this.#isClosed = true;
    this.#running?.ended.abort();
  }
}
