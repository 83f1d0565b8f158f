import { join } from 'node:path';
import * as v from 'valibot';
import { DiaryError, messageOf } from '../../src/base/errors.ts';
import type { ReaderCalibration } from '../../src/diary/reader.ts';
import type { Manifest, ModelFile } from '../../src/models/manifest.ts';
import { CalibrationSchema } from '../../src/models/reading/manifest.ts';
import type { BaseSource } from './download.ts';
import { readIfPresent, sha256 } from './files.ts';
import type { BuiltFile } from './weight-files.ts';

export interface BuiltPack {
  /** With whatever the pack's task adds. */
  manifest: Pick<Manifest, 'task' | 'id' | 'base' | 'languages'>;
  files: BuiltFile[];
}

export interface PackPlan {
  /** All that the pack is made from, as JSON. It is built again when this changes. */
  ingredients: unknown;
  /** Fields of the manifest that can change while its files and its id stay as they are. */
  settings?: object;
  build(source: BaseSource): Promise<BuiltPack>;
}

/** `trainedDir` holds what the project has trained: the checkout's or the package's `model` folder. */
export type PackBuilder = (trainedDir: string) => Promise<PackPlan>;

export async function readTrained(folder: string, name: string): Promise<Buffer> {
  const content = await readIfPresent(join(folder, name));
  if (content) return content;
  throw new DiaryError(
    'not-found',
    `${join(folder, name)} is missing. Install or check out Whenabouts again.`,
  );
}

/** The settings of a pack that reads. */
export async function readCalibration(
  folder: string,
  name: string,
): Promise<{ calibration: ReaderCalibration }> {
  return { calibration: await readTrainedJson(folder, name, CalibrationSchema) };
}

export async function readTrainedJson<T>(
  folder: string,
  name: string,
  schema: v.GenericSchema<unknown, T>,
): Promise<T> {
  const text = (await readTrained(folder, name)).toString();
  try {
    return v.parse(schema, JSON.parse(text));
  } catch (cause) {
    throw new DiaryError('damaged', `${join(folder, name)} is damaged: ${messageOf(cause)}`, { cause });
  }
}

/** A file as a manifest names it. */
export function describe({ path, content }: BuiltFile): ModelFile {
  return { path, bytes: content.length, sha256: sha256(content) };
}
