import { getSystemErrorMap } from 'node:util';

const OUR_WORDS: Record<string, string | undefined> = { ENOENT: 'no such file or folder', EISDIR: 'it is a folder' };

/** Why a file could not be used, without the system's code and call. Any other error gives its message. */
export function systemReason(error: unknown): string {
  const { code = '', errno = 0, message } = error as NodeJS.ErrnoException;
  return OUR_WORDS[code] ?? getSystemErrorMap().get(errno)?.[1] ?? message;
}
