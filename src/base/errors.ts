export type ErrorCode =
  | 'bad-input'
  | 'cancelled'
  | 'damaged'
  | 'locked'
  | 'model-unavailable'
  | 'newer-format'
  | 'not-found'
  | 'storage-failed'
  | 'storage-full'
  | 'worker-lost'
  | 'wrong-passphrase';

/** An expected failure. Its message names the cause in words that can be shown to the user. */
export class DiaryError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = 'DiaryError';
    this.code = code;
  }
}

export function hasCode(error: unknown, code: ErrorCode): error is DiaryError {
  return error instanceof DiaryError && error.code === code;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
