import { mkdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DiaryError, messageOf } from '../../src/memory/errors.ts';
import { BASE_MODEL, type BaseFile } from './base-model.ts';
import { readIfPresent, sha256, writeAtomically } from './files.ts';

export const FOLDER_VARIABLE = 'WHENABOUTS_MODEL_DIR';

const RETRY_DELAYS_MS = [1000, 3000, 9000];
/** Long, because a mirror may fetch the whole file before it sends the first byte. */
const STALL_MS = 120_000;
const PROGRESS_STEP_BYTES = 15e6;
const RETRIED_CLIENT_STATUSES = new Set([408, 429]);

export interface BaseSource {
  /** A folder that already holds the files. With one, nothing is downloaded. */
  folder: string | undefined;
  /** The address of the folder to download from. */
  url: string;
  cacheDir: string;
  report(line: string): void;
  retryDelaysMs: number[];
  stallMs: number;
}

/** An answer that asking again would not change. */
class Refusal extends Error {}

export function defaultSource(): BaseSource {
  const { env } = process;
  const hub = (env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
  return {
    folder: env[FOLDER_VARIABLE] || undefined,
    url: `${hub}/${BASE_MODEL.repository}/resolve/${BASE_MODEL.revision}`,
    cacheDir: join(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'whenabouts'),
    report: (line) => process.stderr.write(`${line}\n`),
    retryDelaysMs: RETRY_DELAYS_MS,
    stallMs: STALL_MS,
  };
}

/** One file of the base model, checked: from the user's folder, the cache or the network. */
export async function obtain(file: BaseFile, source: BaseSource): Promise<Buffer> {
  if (source.folder !== undefined) return readFromFolder(file, source.folder, source.url);

  const cachePath = join(source.cacheDir, `${file.sha256.slice(0, 12)}-${file.name}`);
  const cached = await readIfPresent(cachePath);
  if (cached && sha256(cached) === file.sha256) return cached;

  const content = await downloadWithRetries(file, source);
  try {
    await mkdir(source.cacheDir, { recursive: true });
    await writeAtomically(cachePath, content);
  } catch (error) {
    source.report(`${file.name} could not be kept in ${source.cacheDir} for next time: ${messageOf(error)}`);
  }
  return content;
}

async function readFromFolder(file: BaseFile, folder: string, url: string): Promise<Buffer> {
  const path = join(folder, file.name);
  const content = await readIfPresent(path);
  const problem = content ? checksumProblem(file, content) : 'there is no such file';
  if (content && problem === null) return content;
  throw new DiaryError(
    'model-unavailable',
    `Cannot use ${path}: ${problem}.\n` +
      `Save ${url}/${file.name} there, or unset ${FOLDER_VARIABLE} to have it downloaded.`,
  );
}

function checksumProblem(file: BaseFile, content: Buffer): string | null {
  const actual = sha256(content);
  return actual === file.sha256 ? null : `its SHA-256 checksum is ${actual}, but should be ${file.sha256}`;
}

async function downloadWithRetries(file: BaseFile, source: BaseSource): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for (let attempt = 0; ; attempt++) {
    try {
      await receive(file, source, chunks);
      const content = Buffer.concat(chunks.splice(0));
      const problem = checksumProblem(file, content);
      if (problem !== null) throw new Error(problem);
      return content;
    } catch (error) {
      const delayMs = source.retryDelaysMs[attempt];
      if (delayMs === undefined || error instanceof Refusal) throw downloadFailure(file, source, error);
      source.report(`${file.name}: ${causeOf(error)}. Trying again.`);
      await sleep(delayMs);
    }
  }
}

/** Adds to `chunks`, so that a broken download carries on from where it stopped. */
async function receive(file: BaseFile, source: BaseSource, chunks: Uint8Array[]): Promise<void> {
  const stall = new AbortController();
  const timer = setTimeout(() => stall.abort(new Error('the server stopped answering')), source.stallMs);
  try {
    let received = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
    const headers: Record<string, string> = received > 0 ? { range: `bytes=${received}-` } : {};
    const response = await fetch(`${source.url}/${file.name}`, { headers, signal: stall.signal });
    if (!response.ok || !response.body) throw statusError(response.status);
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
  }
}

function statusError(status: number): Error {
  const isFinal = status < 500 && !RETRIED_CLIENT_STATUSES.has(status);
  return new (isFinal ? Refusal : Error)(`the server answered ${status}`);
}

function progressReporter(file: BaseFile, source: BaseSource): (received: number) => void {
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

function downloadFailure(file: BaseFile, source: BaseSource, cause: unknown): DiaryError {
  return new DiaryError(
    'model-unavailable',
    `Could not download ${file.name} from ${source.url}: ${causeOf(cause)}.\n` +
      `Check the connection and run the command again. Or save ${BASE_MODEL.weights.name} and ` +
      `${BASE_MODEL.tokenizer.name} from that address in a folder, and set ${FOLDER_VARIABLE} to it.`,
    { cause },
  );
}
