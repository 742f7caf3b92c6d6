import { createContext, Script } from 'node:vm';
import { buildExtractor, decodeModel, type Extractor } from '@keytruss/core';
import type { Extraction } from './messages.ts';

export interface StepInput {
  /** The document's JSON. It is parsed here, away from the process that renews locks. */
  content: string;
  revision: number;
  /** For `rank`: what `analyse` gave. */
  analysis?: string;
}

const STEPS = {
  analyse(extractor: Extractor, { content }: StepInput): string {
    const { buffer, byteOffset, byteLength } = extractor.analyse(JSON.parse(content));
    return Buffer.from(buffer, byteOffset, byteLength).toString('base64');
  },
  rank(extractor: Extractor, { content, revision, analysis = '' }: StepInput): string {
    // Copied, since a pooled buffer need not be aligned for floats.
    const numbers = new Float32Array(new Uint8Array(Buffer.from(analysis, 'base64')).buffer);
    return JSON.stringify({ ...extractor.rank(JSON.parse(content), numbers), revision });
  },
};

export type StepName = keyof typeof STEPS;

export interface StepTask {
  step: StepName;
  inputs: readonly StepInput[];
  timeoutSeconds: number;
  /** Left out while it stays the same, since a model is megabytes. */
  setup?: { extraction: Extraction; modelBytes?: Uint8Array };
}

export type StepReply = { outputs: string[] } | { failure: string };

const timed = new Script('work()');
const scope = createContext();
let extractor: Extractor;

function runStep({ step, inputs, timeoutSeconds, setup }: StepTask): StepReply {
  try {
    if (setup) {
      const { extraction, modelBytes } = setup;
      extractor = buildExtractor(extraction.settings, modelBytes && decodeModel(new Uint8Array(modelBytes)));
    }
    scope.work = () => inputs.map((input) => STEPS[step](extractor, input));
    // Timed here and not by the service, so that a hang ends even if the service has been killed.
    return { outputs: timed.runInContext(scope, { timeout: timeoutSeconds * 1000 }) };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return { failure: code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? `it took over ${timeoutSeconds} s` : message };
  }
}

// These reach a whole process group, and the service needs us while it drains. We end when its channel closes.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
// A reply fails only if the service is gone.
process.on('message', (task: StepTask) => process.send?.(runStep(task), () => {}));
