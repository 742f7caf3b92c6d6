import { writeFile } from 'node:fs/promises';
import { type ExtractionOptions, KeywordError, METHOD_NAMES, needsModel, resolveOptions } from '@keytruss/core';
import { type Evaluation, evaluate, type Scores } from '@keytruss/core/learning';
import { loadModel } from '@keytruss/pipeline';
import type { OptionValues } from 'commander';
import { extractionOptions, numberIfNumeric } from '../extraction-options.ts';
import { withLabelledDocuments } from '../labelled-input.ts';
import { checkOutput } from '../output-path.ts';
import { formatCount, formatPercent } from '../progress.ts';
import { formatTable } from '../table.ts';
import { trainingOptions } from '../training-options.ts';
import { atEveryWindow, plotWindows } from './evaluate-plot.ts';

/** The options of each method that `--method` lists. */
function methodsOf(flags: OptionValues): Record<string, ExtractionOptions> {
  const fallback = flags.plot ? METHOD_NAMES.join() : resolveOptions().method;
  const names: string[] = (flags.method ?? fallback).split(',').map((name: string) => name.trim());
  return Object.fromEntries(
    names.map((name) => {
      const [method, top] = name.split(':');
      const { model: _, ...options } = extractionOptions({
        ...flags,
        method,
        top: top ? numberIfNumeric(top) : flags.top,
      });
      return [name, options];
    }),
  );
}

function columnsOf({ precision, recall, f1, at5, at10, topFiveWords }: Scores): [string, number | undefined][] {
  const whole: [string, number][] = [
    ['P', precision],
    ['R', recall],
    ['F1', f1],
  ];
  if (topFiveWords) return [...whole, ['top-five P', topFiveWords.precision], ['top-five R', topFiveWords.recall]];
  return [...whole, ['F1@5', at5?.f1], ['F1@10', at10?.f1]];
}

function describe({ protocol, documents, trainedOn, methods, comparisons }: Evaluation): string {
  const [first] = methods;
  const pOf = (method: string): string =>
    comparisons.find(({ methods: [a, b] }) => a === first.method && b === method)?.p.toPrecision(2) ?? '';
  const header = [
    'method',
    ...columnsOf(first).map(([name]) => name),
    methods.length > 1 ? `p against ${first.method}` : '',
  ];
  const rows = methods.map((scores) => [
    scores.method,
    ...columnsOf(scores).map(([, value = 0]) => formatPercent(value)),
    pOf(scores.method),
  ]);
  const leftOut = trainedOn > 0 ? `; ${formatCount(trainedOn)} left out, as the model was trained on them` : '';
  return `${formatTable([header, ...rows])}${formatCount(documents)} documents, scored by ${protocol}${leftOut}\n`;
}

/** Without what was scored only for the plot. */
function narrowed(evaluation: Evaluation, names: string[]): Evaluation {
  return {
    ...evaluation,
    methods: evaluation.methods.filter(({ method }) => names.includes(method)),
    comparisons: evaluation.comparisons.filter(({ methods }) => methods.every((name) => names.includes(name))),
  };
}

export async function evaluateFiles(paths: string[], flags: OptionValues): Promise<void> {
  const methods = methodsOf(flags);
  const { folds, plot } = flags;
  if (plot && !/\.svg$/i.test(plot)) throw new KeywordError('INVALID_OPTION', `--plot must end in .svg; got ${plot}`);
  if (plot) await checkOutput('--plot', plot, paths);
  if (folds === 1) throw new KeywordError('INVALID_OPTION', '--folds must be 2 or more');
  const learns = Object.values(methods).some((options) => needsModel(resolveOptions(options).method));
  const model = learns && !folds ? await loadModel(flags.model) : undefined;
  const plan = {
    methods: plot ? atEveryWindow(methods) : methods,
    protocol: flags.protocol ?? flags.unit ?? 'phrase',
    model,
    folds,
    training: trainingOptions(flags),
  };

  await withLabelledDocuments(paths, flags, async (corpus, progress) => {
    const whole = await evaluate(corpus, { ...plan, onProgress: (step, share) => progress.step(step, share) });
    progress.clear();
    if (plot) await writeFile(plot, plotWindows(methods, whole));
    const evaluation = narrowed(whole, Object.keys(methods));
    process.stdout.write(
      flags.json ? `${JSON.stringify({ model: model?.id, folds, ...evaluation })}\n` : describe(evaluation),
    );
  });
}
