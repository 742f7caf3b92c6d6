// npx tsx bench/ablation.ts DATA: the ranker trained on medline.train without each group of features, on medline.dev.
import { decodeModel } from '@keytruss/core';
import { measureRanker, type TrainingOptions, trainModel } from '@keytruss/core/learning';
import { printTable, readSet } from './data.ts';

const [train, dev] = [readSet('medline.train'), readSet('medline.dev')];
const ABLATIONS: TrainingOptions['without'][] = [
  [],
  ['graph'],
  ['graphlet'],
  ['graph', 'graphlet'],
  ['corpus'],
  ['corpus', 'graph', 'graphlet'],
];

const rows = [['without', 'F1@5', 'F1@10']];
for (const without of ABLATIONS) {
  const { f1At5, f1At10 } = measureRanker(
    decodeModel(await trainModel(() => [train], { without, holdOut: false })),
    dev,
  );
  rows.push([without?.join(', ') || 'nothing', (100 * f1At5).toFixed(1), (100 * f1At10).toFixed(1)]);
}
printTable(rows);
