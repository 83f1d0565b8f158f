export interface Throttled {
  /** Runs now if it has not run lately, and otherwise once when the interval is over. */
  ask(): void;
  now(): void;
  cancel(): void;
}

export function throttle(work: () => void, intervalMs: number): Throttled {
  let ranAt = Number.NEGATIVE_INFINITY;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function cancel(): void {
    clearTimeout(timer);
    timer = undefined;
  }

  function now(): void {
    cancel();
    ranAt = Date.now();
    work();
  }

  function ask(): void {
    const waitMs = ranAt + intervalMs - Date.now();
    if (waitMs <= 0) now();
    else timer ??= setTimeout(now, waitMs);
  }

  return { ask, now, cancel };
}
