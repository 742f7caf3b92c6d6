import type { KeywordDocument } from '@keytruss/core';
import { type Environment, runKeytruss } from './processes.ts';

const SUBJECTS = ['Retinal detachment', 'Iron deficiency', 'Septic shock', 'Atrial fibrillation', 'Hip fracture'];
const CAUSES = [
  'ocular trauma',
  'blood loss',
  'bacterial infection',
  'thyroid disease',
  'bone loss',
  'old age',
  'falls',
];

/** A short invented abstract. Its keywords differ from those of the next 34 variants. */
export function abstract(id: string, variant = 0): KeywordDocument {
  const subject = SUBJECTS[variant % SUBJECTS.length];
  const cause = CAUSES[variant % CAUSES.length];
  const text = `${subject} often follows ${cause}. In a cohort study, early treatment of ${cause} lowered the risk.`;
  return { id, title: `${subject} after ${cause}`, text };
}

export function abstracts(count: number, prefix = 'd'): KeywordDocument[] {
  return Array.from({ length: count }, (_, index) => abstract(`${prefix}${index}`, index));
}

/** By id, what `keytruss extract` gives for these documents, with the revision that the pipeline should add. */
export async function extracted(
  documents: KeywordDocument[],
  revision: unknown = 1,
  env: Environment = {},
): Promise<Map<string, unknown>> {
  const input = documents.map((document) => JSON.stringify(document)).join('\n');
  const { stdout } = await runKeytruss(['extract', '-', '--threads', '1'], env, input);
  const results = stdout.trimEnd().split('\n');
  return new Map(results.map((line) => JSON.parse(line)).map((result) => [result.id, { ...result, revision }]));
}
