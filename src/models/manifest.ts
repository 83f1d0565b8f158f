import * as v from 'valibot';
import { DiaryError } from '../base/errors.ts';

export const MANIFEST_VERSION = 1;

export const FileSchema = v.object({
  /** Its name in `models/`. That holds part of the checksum, so packs share it and it can be cached for ever. */
  path: v.pipe(v.string(), v.regex(/^[\w-]+\.\w+$/)),
  bytes: v.number(),
  sha256: v.string(),
});

/** What every pack says of itself. Its task adds the rest, and may name files anywhere in that. */
export const ManifestSchema = v.looseObject({
  version: v.literal(MANIFEST_VERSION),
  task: v.string(),
  /** Changes whenever the pack's results would. What was derived under another id is made afresh. */
  id: v.string(),
  /** A hash of everything that the files were built from. */
  recipe: v.string(),
  base: v.object({ repository: v.string(), revision: v.string(), licence: v.string() }),
  languages: v.array(v.string()),
});

export type ModelFile = v.InferOutput<typeof FileSchema>;
export type Manifest = v.InferOutput<typeof ManifestSchema>;

export interface PackSource {
  manifest: Manifest;
  read(file: ModelFile): Promise<Uint8Array>;
}

export function manifestPath(pack: string): string {
  return `${pack}/manifest.json`;
}

/** A POST here has the local server build an optional pack. It answers with a `BuildNews` a line. */
export function buildPath(pack: string): string {
  return `${pack}/build`;
}

/** On the local server's 404 for the manifest of a pack that it can build. */
export const CAN_BUILD_HEADER = 'Whenabouts-Can-Build';
export type BuildNews = { progress: string } | { problem: string };

export function parseManifest<T>(schema: v.GenericSchema<unknown, T>, json: unknown): T {
  if (v.is(v.object({ version: v.number() }), json) && json.version > MANIFEST_VERSION) {
    throw new DiaryError('model-unavailable', 'The model was built for a newer Whenabouts. Update the app.');
  }
  const parsed = v.safeParse(schema, json);
  if (parsed.success) return parsed.output;
  throw new DiaryError('model-unavailable', 'Its manifest.json does not describe a model of this kind.');
}

/** Every file that some manifests, or parts of them, name. */
export function filesOf(json: unknown): ModelFile[] {
  if (v.is(FileSchema, json)) return [json];
  return json instanceof Object ? Object.values(json).flatMap(filesOf) : [];
}

export async function readJson<T>(source: PackSource, file: ModelFile): Promise<T> {
  return JSON.parse(new TextDecoder().decode(await source.read(file))) as T;
}
