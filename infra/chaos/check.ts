import { isDeepStrictEqual } from 'node:util';
import type { KeywordDocument, KeywordResult } from '@keytruss/core';
import type { SearchProbe } from '../servers/search-probe.ts';
import { extracted } from '../testing/fixtures.ts';
import type { TestPipeline, TopicRecord } from '../testing/test-pipeline.ts';
import type { Traffic } from './traffic.ts';

/** What breaks the promise. Each entry names an id or a message. */
export interface Breaches {
  /** A document with no record on the topic, or a bad message that is not in the dead letters. */
  lost: string[];
  /** The last record is not that of the newest input, or one revision came with two values. */
  stale: string[];
  wronglyDeadLettered: string[];
}

type Result = KeywordResult & { revision: number };

/** The header of a record that the fault run wrote to the keywords topic itself. */
export const PLANTED = 'planted';

function lastResults(records: TopicRecord[]): Map<string, Result | null> {
  return new Map(records.map(({ key, value }) => [String(key), JSON.parse(value ?? 'null')]));
}

/** By id, what `keytruss extract` gives for the newest input, with the model that the id's last record names. */
async function expectedResults(
  { newest }: Traffic,
  results: Map<string, Result | null>,
  modelFiles: Map<string, string>,
): Promise<Map<string, unknown>> {
  const live = [...newest].filter((entry): entry is [string, KeywordDocument] => entry[1] !== null);
  const expected = new Map<string, unknown>();
  for (const [model, file] of modelFiles) {
    const documents = live.filter(([id]) => results.get(id)?.model === model).map(([, document]) => document);
    if (documents.length === 0) continue;
    for (const [id, result] of await extracted(documents, 0, { KEYTRUSS_MODEL: file })) expected.set(id, result);
  }
  return expected;
}

async function checkResults(
  traffic: Traffic,
  records: TopicRecord[],
  modelFiles: Map<string, string>,
  { lost, stale }: Breaches,
): Promise<void> {
  const results = lastResults(records);
  const expected = await expectedResults(traffic, results, modelFiles);
  for (const [id, document] of traffic.newest) {
    const result = results.get(id);
    if (result === undefined) lost.push(id);
    else if (!isDeepStrictEqual(result && { ...result, revision: 0 }, document && expected.get(id))) stale.push(id);
  }
  for (const [id, result] of results) {
    const isEmptied = traffic.poisoned.has(id) && isDeepStrictEqual(result?.warnings, ['dead-lettered']);
    if (!traffic.newest.has(id) && !isEmptied) stale.push(id);
  }
  const values = new Map<string, string | null>();
  for (const { key, value, headers } of records) {
    const name = `${key} at revision ${headers.revision}`;
    if (values.has(name) && values.get(name) !== value) stale.push(name);
    values.set(name, value);
  }
}

/** Both copies of the dead letters must hold each bad message and each poisoned document, and nothing else. */
async function checkDeadLetters(pipeline: TestPipeline, traffic: Traffic, breaches: Breaches): Promise<void> {
  const copies = {
    topic: await pipeline.read(pipeline.config.deadLettersTopic),
    table: await pipeline.sql<{ key: Buffer; value: Buffer }>('select key, value from keytruss.dead_letters'),
  };
  const due = new Set([...traffic.bad, ...traffic.poisoned]);
  for (const [copy, letters] of Object.entries(copies)) {
    const names = letters.map(({ key, value }) => [String(key), String(value)]);
    const found = new Set(names.map(([key, value]) => (value.includes('POISON') ? key : `${key}\t${value}`)));
    for (const name of due) if (!found.has(name)) breaches.lost.push(`${name} (${copy})`);
    for (const name of found) if (!due.has(name)) breaches.wronglyDeadLettered.push(`${name} (${copy})`);
  }
}

/** Checks the promise on the records of an idle pipeline's keywords topic. `modelFiles` goes by model id. */
export async function checkPromise(
  pipeline: TestPipeline,
  traffic: Traffic,
  records: TopicRecord[],
  modelFiles: Map<string, string>,
): Promise<Breaches> {
  const breaches: Breaches = { lost: [], stale: [], wronglyDeadLettered: [] };
  await checkResults(traffic, records, modelFiles, breaches);
  await checkDeadLetters(pipeline, traffic, breaches);
  return breaches;
}

/** The ids for which the search index does not hold the topic's last record, with the newest input's text. */
export async function checkIndex(probe: SearchProbe, traffic: Traffic, records: TopicRecord[]): Promise<string[]> {
  const results = lastResults(records);
  const held = new Map((await probe.documents()).map((document) => [String(document.keytruss_id), document]));
  return [...new Set([...results.keys(), ...held.keys()])].filter((id) => {
    const [result, document] = [results.get(id), held.get(id)];
    if (!result || !document) return Boolean(result ?? document);
    const text = traffic.poisoned.has(id) ? document.text : traffic.newest.get(id)?.text;
    return !isDeepStrictEqual(
      [document.keytruss_keywords, document.keytruss_model, document.keytruss_revision, document.text],
      [result.keywords.map((keyword) => keyword.text), result.model, result.revision, text],
    );
  });
}

/** Of the scorers' records: all, those that repeat an earlier one, and those that came after a higher revision. */
export function countRepeats(records: TopicRecord[]): { records: number; repeats: number; late: number } {
  const counts = { records: 0, repeats: 0, late: 0 };
  const seen = new Map<string | null, number[]>();
  for (const { key, headers } of records.filter(({ headers }) => !(PLANTED in headers))) {
    const [revision, earlier] = [Number(headers.revision), seen.get(key) ?? []];
    counts.records++;
    if (earlier.includes(revision)) counts.repeats++;
    if (earlier.some((other) => other > revision)) counts.late++;
    seen.set(key, [...earlier, revision]);
  }
  return counts;
}
