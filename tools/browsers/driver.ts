/** The little that the scenario needs of a browser. */
export interface Driver {
  open(url: string): Promise<unknown>;
  /** Evaluates an expression in the page, and waits if it is a promise. */
  evaluate(expression: string): Promise<unknown>;
  /** Presses real keys. */
  type(text: string): Promise<void>;
  close(): Promise<void>;
}

export interface Browser {
  name: string;
  /** What has to be installed first, or null. */
  missing: string | null;
  start(): Promise<Driver>;
}

/** This only ends a wait that hangs. */
export const PATIENCE_MS = 10 * 60_000;
export const WINDOW = { width: 1280, height: 800 };
