import { readFile } from 'node:fs/promises';
import {
  buildExtractor,
  decodeModel,
  type ExtractionOptions,
  type Extractor,
  KeywordError,
  type Model,
  needsModel,
  resolveOptions,
} from '@keytruss/core';
import { systemReason } from '@keytruss/formats';
import { packageFile } from './package-file.ts';

export interface ExtractorOptions extends ExtractionOptions {
  /** The path of a trained model, in place of the bundled one. */
  model?: string;
}

export const BUNDLED_MODEL: string = packageFile('models/starter.model');

/** Reads a model file; by default, the bundled one. */
export async function loadModel(path: string = BUNDLED_MODEL): Promise<Model> {
  try {
    return decodeModel(await readFile(path));
  } catch (cause) {
    throw new KeywordError('INVALID_MODEL', `cannot use the model ${path}: ${systemReason(cause)}`, { cause });
  }
}

/** Checks the options, and loads the model if the method needs one. */
export async function createExtractor({ model, ...options }: ExtractorOptions = {}): Promise<Extractor> {
  const settings = resolveOptions(options);
  return buildExtractor(settings, needsModel(settings.method) ? await loadModel(model) : undefined);
}
