import { readFile } from 'node:fs/promises';
import {
  addModel,
  createModelSource,
  listModels,
  promoteModel,
  readActivation,
  rollBackModel,
  type StoredModel,
  unpinModel,
} from '@keytruss/adapters/postgres';
import { KeywordError } from '@keytruss/core';
import { loadModel } from '@keytruss/pipeline';
import { type Activation, saveModel } from '@keytruss/pipeline/learning';
import type { OptionValues } from 'commander';
import { checkOutput } from '../output-path.ts';
import { formatCount, formatPercent } from '../progress.ts';
import { formatTable } from '../table.ts';
import { withDatabase } from '../with-database.ts';

function announce({ modelId, pinned }: Activation): void {
  const active = modelId ? `model ${modelId} is active` : 'no model is promoted: graph-workers use their own file';
  process.stderr.write(
    `${active}${pinned ? '; pinned, so retraining promotes none until keytruss models unpin' : ''}\n`,
  );
}

const HEADER = ['', 'model', 'stored', 'retraining', 'trained on', 'graphlets', 'F1@5', 'F1@10', 'held out'];

function rowOf({ id, active, createdAt, verdict, manifest: { counts, figures } }: StoredModel): string[] {
  return [
    active ? '*' : '',
    id,
    `${createdAt.toISOString().slice(0, 16)}Z`,
    verdict ?? '-',
    formatCount(counts.trained),
    formatCount(counts.graphlets),
    ...(figures
      ? [formatPercent(figures.f1At5), formatPercent(figures.f1At10), formatCount(figures.documents)]
      : ['-', '-', '-']),
  ];
}

export function list({ json }: OptionValues): Promise<void> {
  return withDatabase(async (database) => {
    const activation = await readActivation(database);
    const listed = await listModels(database);
    const lineOf = (model: StoredModel): string =>
      `${JSON.stringify({ ...model, pinned: model.active && activation.pinned })}\n`;
    process.stdout.write(json ? listed.map(lineOf).join('') : formatTable([HEADER, ...listed.map(rowOf)]));
    announce(activation);
  });
}

export async function promote(id: string): Promise<void> {
  announce(await withDatabase((database) => promoteModel(database, id)));
}

export async function rollback(id?: string): Promise<void> {
  announce(await withDatabase((database) => rollBackModel(database, id)));
}

export async function unpin(): Promise<void> {
  announce(await withDatabase(unpinModel));
}

export async function exportModel(chosenId: string | undefined, { out }: OptionValues): Promise<void> {
  await checkOutput('--out', out, []);
  await withDatabase(async (database) => {
    const id = chosenId ?? (await readActivation(database)).modelId;
    if (id === null) throw new KeywordError('INVALID_OPTION', 'no model is promoted; name the one to export');
    await saveModel(out, await createModelSource(database).bytes(id));
    process.stderr.write(`wrote model ${id} to ${out}\n`);
  });
}

export async function importModel(path: string, flags: OptionValues): Promise<void> {
  const { id } = await loadModel(path);
  await withDatabase(async (database) => addModel(database, await readFile(path)));
  process.stdout.write(`${id}\n`);
  if (flags.promote) await promote(id);
}
