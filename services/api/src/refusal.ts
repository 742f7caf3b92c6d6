import { KeywordError } from '@keytruss/core';

export const STATUS_OF_CODE = {
  INVALID_REQUEST: 400,
  INVALID_OPTION: 400,
  INVALID_RECORD: 400,
  INVALID_FILE: 400,
  UNAUTHORIZED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  RECORD_TOO_LARGE: 413,
  REQUEST_TOO_LARGE: 413,
  OVERLOADED: 429,
  INTERNAL: 500,
  UNAVAILABLE: 503,
} as const;

type Code = keyof typeof STATUS_OF_CODE;

export interface Failure {
  error: { code: Code; message: string };
}

/** A status, and its body as JSON. */
export type Answer = [status: number, json: string];

/** A request that is not served, for a reason that its sender may know. */
export class Refusal extends Error {
  readonly code: Code;

  constructor(code: Code, message: string) {
    super(message);
    this.code = code;
  }
}

/** What to tell the sender. Any other error is the server's own fault, and is thrown on. */
export function failureOf(error: unknown): Failure {
  const isRefusal = error instanceof Refusal || (error instanceof KeywordError && error.code in STATUS_OF_CODE);
  if (!isRefusal) throw error;
  return { error: { code: error.code as Code, message: error.message } };
}

export function answerOf(error: unknown): Answer {
  const failure = failureOf(error);
  return [STATUS_OF_CODE[failure.error.code], JSON.stringify(failure)];
}
