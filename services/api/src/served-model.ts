import { decodeModel, type ModelManifest } from '@keytruss/core';

export interface ServedModel {
  id: string;
  /** `database` for the pipeline's active model. */
  source: 'bundled' | 'file' | 'database';
  manifest: ModelManifest;
  /** In shared memory, so that sending it with every task costs nothing. */
  bytes: Uint8Array;
}

export function serveModel(file: Uint8Array, source: ServedModel['source']): ServedModel {
  const { id, manifest } = decodeModel(file);
  const bytes = new Uint8Array(new SharedArrayBuffer(file.length));
  bytes.set(file);
  return { id, source, manifest, bytes };
}
