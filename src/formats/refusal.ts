import { DiaryError } from '../base/errors.ts';

/** The error for a file that cannot be imported. The message names the file, the cause and the way out. */
export function refusal(message: string, cause?: unknown): DiaryError {
  return new DiaryError('bad-input', message, { cause });
}
