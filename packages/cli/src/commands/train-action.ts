import { decodeModel } from '@keytruss/core';
import { resolveTrainingOptions, trainModel } from '@keytruss/core/learning';
import { saveModel } from '@keytruss/pipeline/learning';
import type { OptionValues } from 'commander';
import { withLabelledDocuments } from '../labelled-input.ts';
import { checkOutput } from '../output-path.ts';
import { formatCount, formatDuration, formatPercent } from '../progress.ts';
import { trainingOptions } from '../training-options.ts';

export async function train(paths: string[], flags: OptionValues): Promise<void> {
  const options = resolveTrainingOptions(trainingOptions(flags));
  const out: string = flags.out;
  await checkOutput('--out', out, paths);

  await withLabelledDocuments(paths, flags, async (corpus, progress) => {
    const bytes = await trainModel(corpus, options, { onProgress: (step, share) => progress.step(step, share) });
    await saveModel(out, bytes);
    const { id, manifest } = decodeModel(bytes);
    const { counts, figures, minSupport } = manifest;
    const trained = `${formatCount(counts.trained)} documents, ${formatCount(counts.graphlets)} graphlets of support ${minSupport} or more`;
    progress.note(`wrote model ${id} to ${out} in ${formatDuration(progress.seconds)}: ${trained}`);
    if (!figures) return;
    const accuracy = `F1@5 ${formatPercent(figures.f1At5)}, F1@10 ${formatPercent(figures.f1At10)}`;
    progress.note(`${accuracy} on ${formatCount(figures.documents)} held-out documents`);
  });
}
