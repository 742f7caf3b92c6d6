import { createModelSource, labelledDocuments, readActivation } from '@keytruss/adapters/postgres';
import { decodeModel, KeywordError, type Model } from '@keytruss/core';
import { loadModel } from '@keytruss/pipeline';
import { compareModels, type Difference, gainOf, heldOutOf } from '@keytruss/pipeline/learning';
import { printable } from '@keytruss/pipeline/printable';
import type { OptionValues } from 'commander';
import { formatCount, formatPercent } from '../progress.ts';
import { formatTable } from '../table.ts';
import { withDatabase } from '../with-database.ts';

function sideBySide({ id, title = '', known, before, after }: Difference, modelIds: string[]): string {
  const header = [before, after].map(({ f1At10 }, at) => `${modelIds[at]}, F1@10 ${formatPercent(f1At10)}`);
  const columns = [before.keywords, after.keywords, known];
  const length = Math.max(...columns.map((column) => column.length));
  const rows = Array.from({ length }, (_, row) => columns.map((column) => column[row] ?? ''));
  return `${printable(`${id}  ${title.slice(0, 100)}`)}\n${formatTable([[...header, 'known keywords'], ...rows])}`;
}

export function diff(id: string, otherId: string | undefined, flags: OptionValues): Promise<void> {
  return withDatabase(async (database) => {
    const open = async (modelId: string | null): Promise<Model> =>
      modelId === null ? loadModel(flags.model) : decodeModel(await createModelSource(database).bytes(modelId));
    const before = await open(otherId === undefined ? (await readActivation(database)).modelId : id);
    const after = await open(otherId ?? id);
    const { differences } = await compareModels(heldOutOf(labelledDocuments(database)), before, after);
    if (differences.length === 0) {
      throw new KeywordError('TOO_FEW_LABELS', 'the database has no held-out document that neither model has seen');
    }

    const worse = differences.filter((difference) => gainOf(difference) < 0);
    const better = differences.filter((difference) => gainOf(difference) > 0);
    for (const difference of worse.slice(0, flags.limit)) {
      process.stdout.write(
        `${flags.json ? JSON.stringify(difference) : sideBySide(difference, [before.id, after.id])}\n`,
      );
    }
    const tally = `${formatCount(worse.length)} get worse and ${formatCount(better.length)} better`;
    process.stderr.write(
      `from ${before.id} to ${after.id}: of ${formatCount(differences.length)} held-out documents, ${tally}\n`,
    );
  });
}
