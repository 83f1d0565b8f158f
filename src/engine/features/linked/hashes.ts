import { createXXHash128 } from 'hash-wasm';
import { chunksOf, streamOfBlob } from '../../../base/pieces.ts';

// These only tell files apart. Where one is stored in the clear, it first goes through the diary's keyed digest.

const ofFiles = new WeakMap<File, Promise<string>>();

export async function createHasher(): Promise<(content: Uint8Array | string) => string> {
  const hasher = await createXXHash128();
  return (content) => hasher.init().update(content).digest();
}

async function hashInPieces(file: File): Promise<string> {
  const hasher = await createXXHash128();
  for await (const piece of chunksOf(streamOfBlob(file))) hasher.update(piece);
  return hasher.digest();
}

/** A file is read for this once in a listing's life, however many notes show it and however often they change. */
export function hashOfFile(file: File): Promise<string> {
  const hash = ofFiles.get(file) ?? hashInPieces(file);
  ofFiles.set(file, hash);
  return hash;
}
