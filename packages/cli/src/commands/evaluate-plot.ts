import { renderChart } from '@keytruss/api/plot';
import { type ExtractionOptions, needsModel, resolveOptions } from '@keytruss/core';
import type { Evaluation } from '@keytruss/core/learning';
import { formatCount } from '../progress.ts';

type Methods = Record<string, ExtractionOptions>;

const WINDOWS = [2, 3, 4, 5, 6, 8, 10, 12, 15, 20];

/** The learned methods have their own graphs, so one score stands for every window. */
function nameAt(name: string, options: ExtractionOptions, window: number): string {
  return needsModel(resolveOptions(options).method) ? name : `${name} at ${window}`;
}

/** The methods, and each again at every window of the plot. */
export function atEveryWindow(methods: Methods): Methods {
  const variants = Object.entries(methods).flatMap(([name, options]) =>
    WINDOWS.map((window) => [nameAt(name, options, window), { ...options, window }]),
  );
  return { ...methods, ...Object.fromEntries(variants) };
}

/** An SVG of F1 against window size, from an evaluation of `atEveryWindow(methods)`. */
export function plotWindows(methods: Methods, evaluation: Evaluation): string {
  const f1s = new Map(evaluation.methods.map(({ method, f1 }) => [method, 100 * f1]));
  const series = Object.entries(methods).map(([name, options]) => ({
    name,
    points: WINDOWS.map((window) => [window, f1s.get(nameAt(name, options, window)) ?? 0] as const),
  }));
  const ofOne = series.length === 1 ? ` of ${series[0].name}` : '';
  const yLabel = `F1${ofOne} by ${evaluation.protocol}, on ${formatCount(evaluation.documents)} documents`;
  return renderChart({ title: 'F1 against window size', width: 760, height: 440, xLabel: 'window', yLabel, series });
}
