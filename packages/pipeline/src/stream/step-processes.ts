import pLimit from 'p-limit';
import { isolateFailures } from './isolate.ts';
import type { Extraction, Outcome } from './messages.ts';
import type { ModelSource } from './ports.ts';
import { StepChild } from './step-child.ts';
import type { StepInput, StepName, StepTask } from './step-worker.ts';

/** Gives an outcome for each input, in order. Rejects only for a fault that is not a document's. */
export type StepRunner = (step: StepName, extraction: Extraction, inputs: readonly StepInput[]) => Promise<Outcome[]>;

export interface StepProcesses {
  run: StepRunner;
  close(): void;
}

const HARMLESS: StepInput = { content: '{"id":"probe","text":"Graphs of words yield keywords."}', revision: 1 };

/**
 * Runs the steps of extraction in child processes. Threads would not do: a fatal error in V8, or the kernel short of
 * memory, ends a whole process, and nobody could then tell a deadly document from an unrelated kill.
 */
export function startStepProcesses(models: ModelSource, count: number, timeoutSeconds: number): StepProcesses {
  const children = Array.from({ length: count }, () => new StepChild());
  // A stack, so that a trickle keeps one child busy and lets the others end.
  const free = [...children];
  const limit = pLimit(count);

  async function runInChild(task: StepTask): Promise<string[]> {
    const child = free.pop() as StepChild;
    try {
      return await child.run(task);
    } finally {
      free.push(child);
    }
  }

  let latestModel: { id: string; bytes: Uint8Array } | undefined;
  async function bytesOf(id: string): Promise<Uint8Array> {
    if (latestModel?.id !== id) latestModel = { id, bytes: await models.bytes(id) };
    return latestModel.bytes;
  }

  return {
    async run(step, extraction, inputs) {
      if (inputs.length === 0) return [];
      const modelBytes = extraction.modelId === null ? undefined : await bytesOf(extraction.modelId);
      const run = (name: StepName, some: readonly StepInput[]): Promise<string[]> =>
        limit(runInChild, { step: name, inputs: some, timeoutSeconds, setup: { extraction, modelBytes } });
      const harmless = async (): Promise<unknown> => {
        const [analysis] = await run('analyse', [HARMLESS]);
        return run('rank', [{ ...HARMLESS, analysis }]);
      };
      return isolateFailures(inputs, (some) => run(step, some), harmless);
    },
    close() {
      for (const child of children) child.close();
    },
  };
}
