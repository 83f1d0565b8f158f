import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { type Encoder, type PassageEncoding, VECTOR_COUNT } from '../../src/diary/encoding.ts';
import { PROJECT_ROOT } from '../app/fingerprint.ts';
import { readIfPresent, sha256, writeAtomically } from '../model/files.ts';
import { type Embed, PEER_MODEL } from './transformers.ts';
import { toWire } from './wire.ts';

/** How many passages are really embedded. The others get perturbed copies of these vectors. */
export const RECORDED_PASSAGES = 2000;
const CACHE_DIR = join(PROJECT_ROOT, '.cache', 'bench');

export interface Recording {
  inputs: string[];
  vectors: Float32Array[];
  /** For each word piece met, the sign bits of one of its occurrences. */
  tokenBits: [id: number, bits: Uint8Array][];
}

async function cached(model: string, inputs: string[], record: () => Promise<Recording>): Promise<Buffer> {
  const path = join(CACHE_DIR, `${sha256(JSON.stringify([model, inputs])).slice(0, 16)}.json`);
  const kept = await readIfPresent(path);
  if (kept) return kept;
  console.error(`Embedding ${inputs.length} passages with ${model}…`);
  const content = Buffer.from(toWire(await record()));
  await mkdir(CACHE_DIR, { recursive: true });
  await writeAtomically(path, content);
  return content;
}

function bitsByPiece(encodings: PassageEncoding[]): Recording['tokenBits'] {
  const pieces = encodings.flatMap(({ tokens, tokenBits, vectors }) => {
    const bytes = vectors.length / VECTOR_COUNT / 8;
    return tokens.map(({ id }, at) => [id, tokenBits.slice(at * bytes, (at + 1) * bytes)] as const);
  });
  return [...new Map(pieces)];
}

export function recordOurs(encoder: Encoder, inputs: string[]): Promise<Buffer> {
  return cached(encoder.modelId, inputs, async () => {
    const encodings = await encoder.encodePassages(inputs);
    return { inputs, vectors: encodings.map(({ vectors }) => vectors), tokenBits: bitsByPiece(encodings) };
  });
}

export function recordPeer(embed: Embed, inputs: string[]): Promise<Buffer> {
  return cached(PEER_MODEL, inputs, async () => {
    const vectors: Float32Array[] = [];
    for (const input of inputs) vectors.push((await embed([input])).slice());
    return { inputs, vectors, tokenBits: [] };
  });
}
