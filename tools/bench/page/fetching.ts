import { fromWire } from '../wire.ts';

/** Asks the benchmark's server for something that it holds or computes. */
export async function ask<T>(name: string, body?: unknown): Promise<T> {
  const response = await fetch(`/bench/ask/${name}`, { method: 'POST', body: JSON.stringify(body ?? null) });
  if (!response.ok) throw new Error(`${name}: ${await response.text()}`);
  return fromWire<T>(await response.text());
}
