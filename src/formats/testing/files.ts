import { bytesOf } from '../archive/source-file.ts';
import { zipToBlob } from '../archive/zip-writer.ts';
import { readImport } from '../read-import.ts';
import type { Draft, InputFile, ReadOptions } from '../types.ts';

export type Contents = Record<string, string | Uint8Array | Blob | object>;

export const PHOTO = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAQAAAAECAIAAAAmkwkpAAAAEElEQVR4nGMwaDgARwzEcQBNUhcBw9TnFQAAAABJRU5ErkJggg==',
  'base64',
);

function blobOf(content: Contents[string]) {
  if (content instanceof Blob) return content;
  const isRaw = typeof content === 'string' || content instanceof Uint8Array;
  return new Blob([isRaw ? (content as BlobPart) : JSON.stringify(content)]);
}

/** Anything that is not text or bytes is written as JSON. */
export function filesOf(contents: Contents): InputFile[] {
  return Object.entries(contents).map(([path, content]) => ({ path, blob: blobOf(content) }));
}

export function zipOf(contents: Contents, { isStored = false } = {}) {
  async function* members() {
    for (const { path, blob } of filesOf(contents)) yield { path, content: blob.stream(), isStored };
  }
  return zipToBlob(members());
}

export function read(contents: Contents, options?: ReadOptions) {
  return readImport(filesOf(contents), options);
}

/** Each entry as `[when, text]`, with its title before the text as `Title | text`. */
export async function entriesOf(contents: Contents, options?: ReadOptions) {
  const { drafts, question } = await read(contents, options);
  if (question && !options?.dayOrder) return 'asks';
  return drafts.map(({ when, title, text }) => [when, title === null ? text : `${title} | ${text}`]);
}

export async function attachmentsOf({ attachments }: Draft) {
  const pairs = attachments.map(async ({ name, file }) => [name, Buffer.from(await bytesOf(file.stream()))]);
  return Object.fromEntries(await Promise.all(pairs));
}
