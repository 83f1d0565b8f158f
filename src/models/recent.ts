import { debounce } from 'es-toolkit';
import QuickLRU from 'quick-lru';

/** Short, so that what was searched for does not stay in memory long after the diary is locked. */
const LIFETIME_MS = 60_000;

/** Keeps the latest `size` results, or up to twice as many, until none has been asked for in a minute. */
export function recentResults<T>(size: number): (key: string, make: () => Promise<T>) => Promise<T> {
  const results = new QuickLRU<string, Promise<T>>({ maxSize: size });
  const forgetSoon = debounce(() => results.clear(), LIFETIME_MS);
  return (key, make) => {
    const result = results.get(key) ?? make();
    results.set(key, result);
    result.catch(() => results.delete(key));
    forgetSoon();
    return result;
  };
}
