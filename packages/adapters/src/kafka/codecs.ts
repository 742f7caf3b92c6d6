import { createRequire } from 'node:module';
import kafkajs from 'kafkajs';

const require = createRequire(import.meta.url);

/** Lets kafkajs read what other producers compress. Each library loads when its codec is first met. */
export function registerCodecs(): void {
  const { CompressionCodecs, CompressionTypes } = kafkajs;
  CompressionCodecs[CompressionTypes.Snappy] = () => require('kafkajs-snappy')();
  CompressionCodecs[CompressionTypes.LZ4] = () => ({ decompress: require('lz4-napi').decompressFrame });
  CompressionCodecs[CompressionTypes.ZSTD] = () => ({
    decompress: (bytes: Buffer) => Buffer.from(require('fzstd').decompress(bytes)),
  });
}
