import { setTimeout as sleep } from 'node:timers/promises';
import pRetry, { type Options } from 'p-retry';
import { EnvHttpProxyAgent, fetch, type Response } from 'undici';
import { messageOf } from '../../src/base/errors.ts';
import type { BaseFile } from './base-model.ts';
import { sha256 } from './files.ts';

/** Hugging Face counts requests in windows of five minutes. */
const LONGEST_WAIT_S = 300;
const PROGRESS_STEP_BYTES = 15e6;
const RETRIED_CLIENT_STATUSES = new Set([408, 429]);

export interface Remote {
  /** The address of the folder to download from. */
  url: string;
  report(line: string): void;
  /** Starts afresh after every try that gets further than any before it. */
  retry: Pick<Options, 'retries' | 'minTimeout' | 'factor'>;
  stallMs: number;
}

/** An answer that asking again would not change. */
class Refusal extends Error {}

/** An answer that says when to ask again. */
class Deferral extends Error {
  readonly seconds: number;

  constructor(message: string, seconds: number) {
    super(message);
    this.seconds = seconds;
  }
}

export function checksumProblem(file: BaseFile, content: Buffer): string | null {
  const actual = sha256(content);
  return actual === file.sha256 ? null : `its SHA-256 checksum is ${actual}, but should be ${file.sha256}`;
}

export async function downloadWithRetries(file: BaseFile, source: Remote): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let furthest = 0;

  /** Null if it broke off, but further on than ever before. */
  async function attempt(): Promise<Buffer | null> {
    try {
      await receive(file, source, chunks);
    } catch (error) {
      if (error instanceof Refusal || error instanceof Deferral) throw error;
      if (sizeOf(chunks) <= furthest) throw new Error(causeOf(error), { cause: error });
      furthest = sizeOf(chunks);
      source.report(`${file.name}: ${causeOf(error)}. Carrying on.`);
      return null;
    }
    const content = Buffer.concat(chunks.splice(0));
    const problem = checksumProblem(file, content);
    if (problem !== null) throw new Error(problem);
    return content;
  }

  async function shouldRetry({ error }: { error: Error }): Promise<boolean> {
    if (error instanceof Refusal) return false;
    const seconds = error instanceof Deferral ? error.seconds : 0;
    source.report(`${file.name}: ${error.message}. Trying again${seconds > 0 ? ` in ${seconds} s` : ''}.`);
    await sleep(seconds * 1000);
    return true;
  }

  for (;;) {
    const content = await pRetry(attempt, { ...source.retry, shouldRetry });
    if (content) return content;
  }
}

function sizeOf(chunks: Uint8Array[]): number {
  return chunks.reduce((sum, chunk) => sum + chunk.length, 0);
}

/** Adds to `chunks`, so that a broken download carries on from where it stopped. */
async function receive(file: BaseFile, source: Remote, chunks: Uint8Array[]): Promise<void> {
  // Node's own `fetch` ignores HTTPS_PROXY, HTTP_PROXY and NO_PROXY.
  const dispatcher = new EnvHttpProxyAgent();
  const stall = new AbortController();
  const timer = setTimeout(() => stall.abort(new Error('the server stopped answering')), source.stallMs);
  try {
    let received = sizeOf(chunks);
    const headers: Record<string, string> = received > 0 ? { range: `bytes=${received}-` } : {};
    const response = await fetch(`${source.url}/${file.name}`, { headers, dispatcher, signal: stall.signal });
    if (!response.ok || !response.body) throw statusError(response);
    if (response.status !== 206) received = chunks.length = 0;

    const showProgress = progressReporter(file, source);
    for await (const chunk of response.body) {
      timer.refresh();
      chunks.push(chunk);
      received += chunk.length;
      if (received > file.bytes) throw new Refusal(`it is longer than the ${file.bytes} bytes expected`);
      showProgress(received);
    }
  } finally {
    clearTimeout(timer);
    stall.abort();
    await dispatcher.destroy();
  }
}

function statusError({ status, headers }: Response): Error {
  const message = `the server answered ${status}`;
  if (status < 500 && !RETRIED_CLIENT_STATUSES.has(status)) return new Refusal(message);
  // `RateLimit` comes with every answer, as in `"resolvers";r=0;t=280`, so it counts only with a 429.
  const reset = status === 429 ? /\bt=(\d+)/.exec(headers.get('ratelimit') ?? '')?.[1] : undefined;
  const seconds = Number(reset ?? headers.get('retry-after')) || 0;
  if (seconds > LONGEST_WAIT_S) return new Refusal(`${message}, and asks for a wait of ${seconds} s`);
  return new Deferral(message, seconds);
}

function progressReporter(file: BaseFile, source: Remote): (received: number) => void {
  let shown = -1;
  return (received) => {
    const step = Math.floor(received / PROGRESS_STEP_BYTES);
    if (step === shown && received < file.bytes) return;
    shown = step;
    const percent = Math.floor((100 * received) / file.bytes);
    source.report(`Downloading ${file.name}: ${percent}% of ${(file.bytes / 1e6).toFixed(1)} MB`);
  };
}

/** `fetch` says only "fetch failed" and keeps the reason in `cause`. */
function causeOf(error: unknown): string {
  const reason = error instanceof TypeError && error.cause ? messageOf(error.cause) : '';
  return reason || messageOf(error);
}
