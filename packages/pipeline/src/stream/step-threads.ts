import pLimit from 'p-limit';
import { Piscina } from 'piscina';
import { packageFile } from '../package-file.ts';
import { isolateFailures } from './isolate.ts';
import type { Extraction, Outcome } from './messages.ts';
import type { ModelSource } from './ports.ts';
import type { StepInput, StepName, StepTask } from './step-worker.ts';

/** Gives an outcome for each input, in order. Rejects only for a fault that is not a document's. */
export type StepRunner = (step: StepName, extraction: Extraction, inputs: readonly StepInput[]) => Promise<Outcome[]>;

export interface StepThreads {
  run: StepRunner;
  close(): Promise<void>;
}

const TICK_MS = 250;
/** A document that needs more ends its thread, not the process. */
const THREAD_HEAP_MB = 2048;
const HARMLESS: StepInput = { content: '{"id":"probe","text":"Graphs of words yield keywords."}', revision: 1 };

/** Runs the steps of extraction on threads, which a document can crash or hang without harm to others. */
export function startStepThreads(models: ModelSource, threads: number, timeoutSeconds: number): StepThreads {
  const pool = new Piscina<StepTask, string[]>({
    filename: packageFile('dist/step-worker.js'),
    minThreads: 1,
    maxThreads: threads,
    idleTimeout: 60_000,
    resourceLimits: { maxOldGenerationSizeMb: THREAD_HEAP_MB },
  });
  // A thread that dies between tasks is replaced, and one that cannot start fails its task.
  pool.on('error', () => {});
  // Tasks wait here rather than in the pool, so that waiting does not count towards their time.
  const limit = pLimit(threads);

  async function runTimed(task: StepTask): Promise<string[]> {
    const hung = new AbortController();
    // Ticks, not the clock: a process that was frozen has not given its task that time.
    let ticksLeft = (timeoutSeconds * 1000) / TICK_MS;
    const timer = setInterval(() => --ticksLeft <= 0 && hung.abort(), TICK_MS);
    try {
      return await pool.run(task, { signal: hung.signal });
    } catch (error) {
      throw hung.signal.aborted ? new Error(`it took over ${timeoutSeconds} s`) : error;
    } finally {
      clearInterval(timer);
    }
  }

  let latestModel: { id: string; bytes: Uint8Array } | undefined;
  async function sharedModel(id: string): Promise<Uint8Array> {
    if (latestModel?.id === id) return latestModel.bytes;
    const source = await models.bytes(id);
    const bytes = new Uint8Array(new SharedArrayBuffer(source.length));
    bytes.set(source);
    latestModel = { id, bytes };
    return bytes;
  }

  return {
    async run(step, extraction, inputs) {
      if (inputs.length === 0) return [];
      const modelBytes = extraction.modelId === null ? undefined : await sharedModel(extraction.modelId);
      const run = (name: StepName, some: readonly StepInput[]): Promise<string[]> =>
        limit(runTimed, { step: name, extraction, modelBytes, inputs: some });
      const harmless = async (): Promise<unknown> => {
        const [analysis] = await run('analyse', [HARMLESS]);
        return run('rank', [{ ...HARMLESS, analysis }]);
      };
      return isolateFailures(inputs, (some) => run(step, some), harmless);
    },
    close: () => pool.destroy(),
  };
}
