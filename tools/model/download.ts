import { mkdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { DiaryError, messageOf } from '../../src/base/errors.ts';
import { BASE_MODEL, type BaseFile } from './base-model.ts';
import { checksumProblem, downloadWithRetries, type Remote } from './download-transfer.ts';
import { readIfPresent, sha256, writeAtomically } from './files.ts';

export const FOLDER_VARIABLE = 'WHENABOUTS_MODEL_DIR';

const RETRY = { retries: 3, minTimeout: 1000, factor: 3 };
/** Long, because a mirror may fetch the whole file before it sends the first byte. */
const STALL_MS = 120_000;

export interface BaseSource extends Remote {
  /** A folder that already holds the files. With one, nothing is downloaded. */
  folder: string | undefined;
  cacheDir: string;
  /** What to do by hand if a download fails. */
  advice?: string;
}

interface Published {
  repository: string;
  revision: string;
}

function urlOf({ repository, revision }: Published): string {
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
  return `${hub}/${repository}/resolve/${revision}`;
}

/** For a model other than the base one. In the user's folder, its files lie in a folder of its name. */
export function sourceOf(model: Published, source: BaseSource): BaseSource {
  const name = basename(model.repository);
  return {
    ...source,
    url: urlOf(model),
    folder: source.folder && join(source.folder, name),
    advice: `Check the connection and try again. Or save it in a folder named ${name}, inside the one that ${FOLDER_VARIABLE} names.`,
  };
}

export function defaultSource(): BaseSource {
  const { env } = process;
  return {
    folder: env[FOLDER_VARIABLE] || undefined,
    url: urlOf(BASE_MODEL),
    cacheDir: join(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'whenabouts'),
    report: (line) => process.stderr.write(`${line}\n`),
    retry: RETRY,
    stallMs: STALL_MS,
  };
}

/** One file of the base model, checked: from the user's folder, the cache or the network. */
export async function obtain(file: BaseFile, source: BaseSource): Promise<Buffer> {
  if (source.folder !== undefined) return readFromFolder(file, source.folder, source.url);

  const cachePath = join(source.cacheDir, `${file.sha256.slice(0, 12)}-${file.name}`);
  const cached = await readIfPresent(cachePath);
  if (cached && sha256(cached) === file.sha256) return cached;

  const content = await downloadWithRetries(file, source).catch((error: unknown) => {
    throw downloadFailure(file, source, error);
  });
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

function downloadFailure(file: BaseFile, source: BaseSource, cause: unknown): DiaryError {
  return new DiaryError(
    'model-unavailable',
    `Could not download ${file.name} from ${source.url}: ${messageOf(cause)}.\n` +
      (source.advice ??
        `Check the connection and run the command again. Or save ${BASE_MODEL.weights.name} and ` +
          `${BASE_MODEL.tokenizer.name} from that address in a folder, and set ${FOLDER_VARIABLE} to it.`),
    { cause },
  );
}
