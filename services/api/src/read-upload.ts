import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeletion, type KeywordDocument } from '@keytruss/core';
import { describePlace, fileChunks, type InputFile, parseChunk, type ReadOptions } from '@keytruss/formats';
import { MAX_BODY_BYTES, MAX_FILE_DOCUMENTS } from './limits.ts';
import { Refusal } from './refusal.ts';

export interface Upload {
  documents: KeywordDocument[];
  /** What was left out, and why. */
  notes: string[];
}

const MAX_REJECTIONS_NOTED = 5;

/** Stops early, unlike `readRecords`, which holds a PubMed file to its end: a small body can unzip to gigabytes. */
async function readStart(file: InputFile, options: ReadOptions, { documents, notes }: Upload): Promise<void> {
  let bytes = 0;
  for await (const chunk of fileChunks(file, options, 0, () => {})) {
    const { entries, rejections, damage } = await parseChunk(chunk, options);
    for (const { record } of entries) if (!isDeletion(record)) documents.push(record);
    for (const rejection of rejections.slice(0, MAX_REJECTIONS_NOTED - notes.length)) {
      notes.push(`${describePlace(rejection)}: ${rejection.reason}`);
    }
    bytes += chunk.bytes.length;
    if (damage) notes.push(damage);
    else if (documents.length > MAX_FILE_DOCUMENTS || bytes > MAX_BODY_BYTES) {
      documents.splice(MAX_FILE_DOCUMENTS);
      notes.push(`only the first ${documents.length} documents were read`);
    } else continue;
    return;
  }
}

/** The first documents of a file in any format. The readers take paths, so it is on disk while it is read. */
export async function readUpload(body: Buffer, name: string, options: ReadOptions): Promise<Upload> {
  const folder = await mkdtemp(join(tmpdir(), 'keytruss-upload-'));
  const plainName = name
    .replace(/[^\w.-]|^\.*$/g, '_')
    .slice(-100)
    .replace(/^\./, '_');
  const file = { path: join(folder, plainName), size: body.length };
  const upload: Upload = { documents: [], notes: [] };
  try {
    await writeFile(file.path, body);
    await readStart(file, options, upload).catch((error) => {
      // The readers' errors have a code. One without is a bug.
      if (!error.code) throw error;
      upload.notes.push(`${plainName}: ${error.message}`);
    });
  } finally {
    await rm(folder, { recursive: true });
  }
  const notes = upload.notes.map((note) => note.replaceAll(file.path, plainName));
  if (upload.documents.length === 0) throw new Refusal('INVALID_FILE', notes[0] ?? `${plainName} holds no document`);
  const documents = upload.documents.map((one) => ({ ...one, id: one.id.replace(file.path, plainName) }));
  return { documents, notes };
}
