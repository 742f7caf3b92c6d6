import type { Failure } from './engine.ts';

type Failures = (Failure | undefined)[];

export const TOO_LARGE: Failure = { reason: 'larger than the search server accepts in one request', retryable: false };

/**
 * Sends entries in parts of bounded size. `send` gives a verdict on each entry of a part, or one failure for the
 * whole part, which is then halved until the entries at fault stand alone.
 */
export async function sendInParts(
  entries: string[],
  partBytes: number,
  send: (part: string[]) => Promise<Failures | Failure>,
): Promise<Failures> {
  if (entries.length === 0) return [];
  const bytes = entries.reduce((sum, entry) => sum + Buffer.byteLength(entry), 0);
  if (bytes <= partBytes || entries.length === 1) {
    const verdict = await send(entries);
    if (Array.isArray(verdict)) return verdict;
    if (entries.length === 1) return [verdict];
  }
  const middle = entries.length >> 1;
  return [
    ...(await sendInParts(entries.slice(0, middle), partBytes, send)),
    ...(await sendInParts(entries.slice(middle), partBytes, send)),
  ];
}
