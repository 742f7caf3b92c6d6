import { buildExtractor, decodeModel, type Extractor } from '@keytruss/core';
import type { Extraction } from './messages.ts';

export interface StepInput {
  /** The document's JSON. It is parsed here, off the thread that renews locks. */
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
  extraction: Extraction;
  /** In shared memory, so that sending it with every task costs nothing. */
  modelBytes?: Uint8Array;
  inputs: readonly StepInput[];
}

let latest: { key: string; extractor: Extractor } | undefined;

export default function runStep({ step, extraction, modelBytes, inputs }: StepTask): string[] {
  const key = JSON.stringify(extraction);
  if (latest?.key !== key) {
    latest = { key, extractor: buildExtractor(extraction.settings, modelBytes && decodeModel(modelBytes.slice())) };
  }
  const { extractor } = latest;
  return inputs.map((input) => STEPS[step](extractor, input));
}
