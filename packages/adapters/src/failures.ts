import { KeywordError } from '@keytruss/core';

/** The innermost cause. The wrappers add nothing, and drizzle's quotes the parameters: whole documents. */
export function rootCause(error: unknown): Error & { code?: string; type?: string } {
  if (!(error instanceof Error)) return new Error(String(error));
  if (error instanceof KeywordError) return error;
  const inner = error.cause ?? (error as Partial<AggregateError>).errors?.[0];
  return inner instanceof Error ? rootCause(inner) : error;
}

const REFUSAL = /authenticat|authoriz|SASL|WRONGPASS|NOAUTH|pg_hba|permission denied|does not exist|certificate|SSL/i;

/** A failure to connect, naming the variable. It is worth retrying unless the server refused us, or we it. */
export function connectionFailure(variable: string, error: unknown): KeywordError {
  const cause = rootCause(error);
  if (cause instanceof KeywordError) return cause;
  const code = REFUSAL.test(cause.message) ? 'INVALID_OPTION' : 'UNAVAILABLE';
  return new KeywordError(code, `cannot use the server of ${variable}: ${cause.message}`, { cause });
}
