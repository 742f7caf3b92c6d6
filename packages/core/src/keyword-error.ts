export type ErrorCode =
  | 'INVALID_OPTION'
  | 'INVALID_RECORD'
  | 'RECORD_TOO_LARGE'
  | 'INVALID_FILE'
  | 'INVALID_MODEL'
  | 'TOO_FEW_LABELS'
  | 'CONFLICT'
  | 'UNAVAILABLE';

/** A failure that the user can act on. Its message says how; its `code` is stable. */
export class KeywordError extends Error {
  override readonly name = 'KeywordError';
  readonly code: ErrorCode;
  /** Whether the same call may succeed later. */
  readonly retryable: boolean;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.retryable = code === 'UNAVAILABLE';
  }
}
