import { randomUUID } from 'node:crypto';
import { open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type InputRecord, isDeletion, type KeywordDocument } from '@keytruss/core';
import { type Corpus, isLabelled } from '@keytruss/core/learning';

/** The labelled documents of a stream, kept on disk to be read again and again. */
export interface Spool {
  /** Takes records in order. A newer record or a deletion replaces what an id had. */
  add(records: readonly InputRecord[]): Promise<void>;
  corpus: Corpus;
  /** How many documents `corpus` has. */
  size(): number;
  close(): Promise<void>;
}

interface Latest {
  version: number | undefined;
  /** The number of the id's spooled document; -1 once it is deleted or has lost its labels. */
  number: number;
}

/** Memory holds the ids of labelled and deleted records, and no text. */
export async function openSpool(): Promise<Spool> {
  const path = join(tmpdir(), `keytruss-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  // Without a name the file goes away with the process, however that ends.
  await rm(path);
  const latest = new Map<string, Latest>();
  const batches: { position: number; length: number; firstNumber: number }[] = [];
  let position = 0;
  let count = 0;

  return {
    async add(records) {
      const kept: KeywordDocument[] = [];
      for (const record of records) {
        const { id, version } = record;
        const known = latest.get(id);
        if (known?.version !== undefined && version !== undefined && version < known.version) continue;
        if (!isDeletion(record) && isLabelled(record)) {
          latest.set(id, { version, number: count + kept.length });
          kept.push({ ...record, meta: undefined });
        } else if (known || isDeletion(record)) {
          latest.set(id, { version, number: -1 });
        }
      }
      if (kept.length === 0) return;
      const bytes = Buffer.from(JSON.stringify(kept));
      await file.appendFile(bytes);
      batches.push({ position, length: bytes.length, firstNumber: count });
      position += bytes.length;
      count += kept.length;
    },
    async *corpus() {
      for (const batch of batches) {
        const { buffer } = await file.read(Buffer.allocUnsafe(batch.length), 0, batch.length, batch.position);
        const documents = JSON.parse(buffer.toString()) as KeywordDocument[];
        yield documents.filter(({ id }, index) => latest.get(id)?.number === batch.firstNumber + index);
      }
    },
    size: () => [...latest.values()].filter(({ number }) => number >= 0).length,
    close: () => file.close(),
  };
}
