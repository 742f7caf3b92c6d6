import { KeywordError } from '@keytruss/core';

const decoder = new TextDecoder('utf-8', { fatal: true });

/** The text of some bytes, without a byte order mark. */
export function decodeUtf8(bytes: Uint8Array): string {
  try {
    return decoder.decode(bytes);
  } catch (cause) {
    const message = 'not UTF-8 text; save it as UTF-8, or give --encoding (such as windows-1252 or utf-16le)';
    throw new KeywordError('INVALID_RECORD', message, { cause });
  }
}
