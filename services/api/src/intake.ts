import type { IncomingMessage, ServerResponse } from 'node:http';
import { MAX_BODY_BYTES, MAX_QUEUED_BYTES } from './limits.ts';
import { Refusal } from './refusal.ts';

// Made once: refusing must cost less than serving.
const TOO_LARGE = new Refusal('REQUEST_TOO_LARGE', `the body is over the limit of ${MAX_BODY_BYTES} bytes`);
const OVERLOADED = new Refusal('OVERLOADED', 'too many requests are waiting; try again in a second');
const CUT_OFF = new Refusal('INVALID_REQUEST', 'the body was cut off');

/** Takes in request bodies while there is room, and so bounds the server's memory. */
export class Intake {
  readonly #maxRequests: number;
  #requests = 0;
  #bytes = 0;

  constructor(maxRequests: number) {
    this.#maxRequests = maxRequests;
  }

  get requests(): number {
    return this.#requests;
  }

  /**
   * Reads a body and lends it to `respond`. Its room is held until the work is over and the response has left, so a
   * client that hangs up, or does not read, gains none.
   */
  async admit(
    request: IncomingMessage,
    response: ServerResponse,
    respond: (body: Buffer[]) => Promise<unknown>,
  ): Promise<void> {
    let held = 0;
    const hold = (bytes: number): Refusal | undefined => {
      if (bytes > MAX_BODY_BYTES) return TOO_LARGE;
      if (bytes <= held) return undefined;
      if (this.#bytes + bytes - held > MAX_QUEUED_BYTES) return OVERLOADED;
      this.#bytes += bytes - held;
      held = bytes;
      return undefined;
    };
    const release = (): void => {
      this.#requests--;
      this.#bytes -= held;
    };

    if (this.#requests >= this.#maxRequests) throw OVERLOADED;
    const refusal = hold(Number(request.headers['content-length'] ?? 0));
    if (refusal) throw refusal;
    this.#requests++;
    try {
      await respond(await readBody(request, hold));
    } finally {
      if (response.socket?.writable && response.writableLength > 0) response.once('close', release);
      else release();
    }
  }
}

/** A chunked body declares no length, so room is asked for as it comes. The rest of a refused one is discarded. */
function readBody(request: IncomingMessage, hold: (bytes: number) => Refusal | undefined): Promise<Buffer[]> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const receive = (chunk: Buffer): void => {
      chunks.push(chunk);
      size += chunk.length;
      const refusal = hold(size);
      if (!refusal) return;
      request.off('data', receive);
      chunks.length = 0;
      reject(refusal);
    };
    request.on('data', receive);
    request.on('end', () => resolve(chunks));
    request.on('error', () => reject(CUT_OFF));
  });
}
