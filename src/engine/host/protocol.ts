import type { ErrorCode } from '../../base/errors.ts';
import type { EngineEvent } from './events.ts';

/** Errors are returned as values, because cloning an `Error` between threads drops its code. */
export type Reply = { value: unknown } | { error: { code: ErrorCode | null; message: string } };

export interface EngineEndpoint {
  /** Resolves once the worker holds `lifeLock`. The browser frees that lock if the worker dies, and gives no other sign. */
  connect(lifeLock: string, onEvent: (event: EngineEvent) => void): Promise<void>;
  call(part: string, method: string, args: unknown[]): Promise<Reply>;
}
