import { writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { renderPage } from '@keytruss/api/page';
import { type ExtractionOptions, isDeletion, type KeywordDocument, KeywordError, type Model } from '@keytruss/core';
import { explain } from '@keytruss/core/explain';
import { graphOfWords } from '@keytruss/core/graphology';
import { readRecords } from '@keytruss/formats';
import { loadModel } from '@keytruss/pipeline';
import type { OptionValues } from 'commander';
import gexf from 'graphology-gexf';
import { EXIT } from '../exit.ts';
import { extractionOptions } from '../extraction-options.ts';
import { checkOutput } from '../output-path.ts';
import { Progress } from '../progress.ts';
import { readerOptions } from '../reader-options.ts';

interface Writer {
  /** How many documents it takes. */
  limit: number;
  render(documents: KeywordDocument[], options: ExtractionOptions, model: Model, progress: Progress): Promise<string>;
}

const page: Writer = {
  limit: 50,
  render(documents, options, model, progress) {
    const saved = documents.flatMap((document) => {
      try {
        return explain(document, options, model);
      } catch (error) {
        if (!(error instanceof KeywordError && error.code === 'RECORD_TOO_LARGE')) throw error;
        progress.note(`${document.id}: ${error.message}`);
        process.exitCode = EXIT.rejected;
        return [];
      }
    });
    if (saved.length === 0) throw new KeywordError('INVALID_FILE', 'no document could be explained');
    return renderPage({ saved });
  },
};

const graph: Writer = {
  limit: 1,
  render: async ([document], options, model) =>
    gexf.write(graphOfWords(document, { language: model.manifest.options.language, ...options })),
};

const WRITERS: Record<string, Writer | undefined> = { '.html': page, '.htm': page, '.gexf': graph };

/** The first documents of a file, or the one that `--id` names. */
async function pick(path: string, flags: OptionValues, limit: number, progress: Progress): Promise<KeywordDocument[]> {
  const documents: KeywordDocument[] = [];
  for await (const { entries, rejections } of readRecords([path], readerOptions(flags))) {
    for (const rejection of rejections) progress.reject(rejection);
    if (rejections.length > 0) process.exitCode = EXIT.rejected;
    for (const { record } of entries) {
      if (isDeletion(record) || (flags.id !== undefined && record.id !== flags.id)) continue;
      if (documents.length === limit) {
        progress.note(`${path} has more documents; --id chooses one`);
        return documents;
      }
      documents.push(record);
    }
  }
  if (documents.length > 0) return documents;
  throw new KeywordError('INVALID_FILE', `${path} has no document${flags.id ? ` with the id ${flags.id}` : ''}`);
}

export async function explainFile(path: string, flags: OptionValues): Promise<void> {
  const writer = WRITERS[extname(flags.out).toLowerCase()];
  if (!writer) throw new KeywordError('INVALID_OPTION', `--out must end in .html or .gexf; got ${flags.out}`);
  const { model, ...options } = extractionOptions(flags);
  await checkOutput('--out', flags.out, [path]);
  const progress = new Progress();
  const documents = await pick(path, flags, writer.limit, progress);
  await writeFile(flags.out, await writer.render(documents, options, await loadModel(model), progress));
  progress.note(`wrote ${flags.out}, of ${documents.length > 1 ? `${documents.length} documents` : documents[0].id}`);
}
