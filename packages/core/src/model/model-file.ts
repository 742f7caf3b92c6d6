import { createHash } from 'node:crypto';
import { KeywordError } from '../keyword-error.ts';
import { FEATURES } from '../ranker/features.ts';
import { DEPTH, type Forest, LEAVES } from '../ranker/forest.ts';
import { networkLength } from '../ranker/network.ts';
import { CountTable } from './count-table.ts';
import type { Model, ModelContent, ModelManifest } from './model.ts';
import { type CorpusStatistics, TABLE_NAMES, TABLE_SHAPES, type Tables } from './tables.ts';

// A model file is: "KEYTRUSS", the format version, sections, and the SHA-256 of all that. A section is its length and
// its bytes, padded to a multiple of four. Numbers are 32-bit and little-endian. The first section is JSON; the
// others are typed arrays, which are used where they lie.

const MAGIC = Buffer.from('KEYTRUSS');
const FORMAT_VERSION = 1;
const HEADER_LENGTH = MAGIC.length + 4;
const DIGEST_LENGTH = 32;

interface Header {
  manifest: ModelManifest;
  statistics: Omit<CorpusStatistics, 'tables'>;
}

function digestOf(bytes: Uint8Array): Buffer {
  return createHash('sha256').update(bytes).digest();
}

function paddingOf(length: number): number {
  return -length & 3;
}

export function encodeModel({
  manifest,
  statistics: { tables, ...statistics },
  scorers,
  spellings,
}: ModelContent): Uint8Array {
  const sections = [
    Buffer.from(JSON.stringify({ manifest, statistics } satisfies Header)),
    ...TABLE_NAMES.flatMap((name) => [tables[name].rows, tables[name].directory]),
    ...[scorers.screening, scorers.detailed].flatMap(({ splits, leaves }) => [splits, leaves]),
    scorers.network,
    spellings,
  ];
  const bytesOf = (array: ArrayBufferView): Uint8Array =>
    new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
  const body = Buffer.concat([
    MAGIC,
    bytesOf(Uint32Array.of(FORMAT_VERSION)),
    ...sections.flatMap((section) => [
      bytesOf(Uint32Array.of(section.byteLength)),
      bytesOf(section),
      new Uint8Array(paddingOf(section.byteLength)),
    ]),
  ]);
  return Buffer.concat([body, digestOf(body)]);
}

function readSections(body: Buffer): ModelContent {
  let at = HEADER_LENGTH;
  const section = (): Buffer => {
    const length = body.readUInt32LE(at);
    if (at + 4 + length > body.length) throw new RangeError('a section runs past the end');
    const bytes = body.subarray(at + 4, at + 4 + length);
    at += 4 + length + paddingOf(length);
    return bytes;
  };
  const numbers = <Items>(Type: new (buffer: ArrayBufferLike, offset: number, length: number) => Items): Items => {
    const { buffer, byteOffset, length } = section();
    return new Type(buffer, byteOffset, length >> 2);
  };
  const forest = (): Forest => {
    const splits = numbers<Int32Array>(Int32Array);
    const leaves = numbers<Float32Array>(Float32Array);
    const fits =
      splits.length * LEAVES === leaves.length * DEPTH && splits.every((split) => split >>> 8 < FEATURES.length);
    if (!fits) throw new RangeError('its trees do not fit the features');
    return { splits, leaves };
  };

  const { manifest, statistics } = JSON.parse(section().toString()) as Header;
  const tables = {} as Tables;
  for (const name of TABLE_NAMES) {
    tables[name] = new CountTable(TABLE_SHAPES[name], numbers<Int32Array>(Int32Array), numbers<Int32Array>(Int32Array));
  }
  const scorers = { screening: forest(), detailed: forest(), network: numbers<Float32Array>(Float32Array) };
  if (scorers.network.length !== networkLength(FEATURES.length))
    throw new RangeError('its network does not fit the features');
  return { manifest, statistics: { ...statistics, tables }, scorers, spellings: section() };
}

/** Opens a model without copying it: `bytes` must not change afterwards. */
export function decodeModel(bytes: Uint8Array): Model {
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  const file = Buffer.from(aligned.buffer, aligned.byteOffset, aligned.length);
  if (file.length < HEADER_LENGTH || !MAGIC.equals(file.subarray(0, MAGIC.length))) {
    throw new KeywordError('INVALID_MODEL', 'it is not a Keytruss model; make one with keytruss train');
  }
  const version = file.readUInt32LE(MAGIC.length);
  if (version > FORMAT_VERSION) {
    const message = `its format version ${version} is newer than this Keytruss reads (${FORMAT_VERSION}); upgrade Keytruss`;
    throw new KeywordError('INVALID_MODEL', message);
  }
  const body = file.subarray(0, -DIGEST_LENGTH);
  const digest = digestOf(body);
  try {
    if (!digest.equals(file.subarray(body.length))) throw new RangeError('its checksum does not match');
    return { id: digest.toString('hex', 0, 8), ...readSections(body) };
  } catch (cause) {
    const message = `it is damaged or cut off (${(cause as Error).message}); copy or train it again`;
    throw new KeywordError('INVALID_MODEL', message, { cause });
  }
}
