import * as v from 'valibot';
import { DiaryError } from '../../base/errors.ts';
import { type ByteSource, blobSource } from '../archive/byte-source.ts';
import { hasSignature, type SourceFile } from '../archive/source-file.ts';
import { isZip, readZip, readZipSource } from '../archive/zip-reader.ts';
import { refusal } from '../refusal.ts';
import { BACKUP_VERSION, MANIFEST_PATH, type Manifest, manifestSchema, stampSchema } from './layout.ts';

/** Where the name of a ZIP's first member begins. */
const FIRST_NAME_OFFSET = 30;
const HEAD_BYTES = FIRST_NAME_OFFSET + MANIFEST_PATH.length;
const MAX_MANIFEST_BYTES = 2 ** 16;

/** A backup's manifest and files, before any is decrypted or checked. */
export interface FoundBackup {
  name: string;
  manifest: Manifest;
  /** By their paths from the manifest's folder. */
  files: Map<string, SourceFile>;
}

/** A backup that was unpacked and packed again has a folder around it. */
function manifestAmong(files: SourceFile[]): SourceFile | undefined {
  return files.find(({ path }) => path.split('/').at(-1) === MANIFEST_PATH);
}

/** True for a plain or an encrypted backup, even one that is cut off. */
export async function isBackup(file: Blob): Promise<boolean> {
  const head = new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer());
  if (!isZip(head)) return false;
  if (hasSignature(head, MANIFEST_PATH, FIRST_NAME_OFFSET)) return true;
  return manifestAmong(await readZip(file, '').catch(() => [])) !== undefined;
}

async function readManifest(file: SourceFile, name: string): Promise<Manifest> {
  const json: unknown =
    file.size <= MAX_MANIFEST_BYTES && (await new Response(file.stream()).json().catch(() => null));
  if (v.is(stampSchema, json) && json.version > BACKUP_VERSION) {
    const message = `“${name}” was made by a newer version of Whenabouts. Update the app, then try again.`;
    throw new DiaryError('newer-format', message);
  }
  if (v.is(manifestSchema, json)) return json;
  throw refusal(`“${name}” is damaged: its “${MANIFEST_PATH}” cannot be read.`);
}

export function findBackup(file: Blob, name: string): Promise<FoundBackup> {
  return findBackupIn(blobSource(file), file.size, name);
}

export async function findBackupIn(source: ByteSource, size: number, name: string): Promise<FoundBackup> {
  if (size === 0) throw refusal(`“${name}” is empty.`);
  const files = isZip(await source(0, Math.min(size, HEAD_BYTES)))
    ? await readZipSource(source, size, name)
    : [];
  const manifestFile = manifestAmong(files);
  if (!manifestFile) {
    throw refusal(`“${name}” is not a Whenabouts backup. To bring in another app’s export, use Import.`);
  }
  const folder = manifestFile.path.slice(0, -MANIFEST_PATH.length);
  const inFolder = files.filter(({ path }) => path.startsWith(folder));
  return {
    name,
    manifest: await readManifest(manifestFile, name),
    files: new Map(inFolder.map((member) => [member.path.slice(folder.length), member])),
  };
}
