import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { hasCode } from '../../src/base/errors.ts';
import type { Encoder, PassageEncoding, QueryEncoding, Token } from '../../src/diary/encoding.ts';
import { type Block, packBlock, unpackBlock } from '../../src/search/index/storage/block.ts';

const CACHE_DIR = fileURLToPath(new URL('../../.cache/encodings', import.meta.url));

export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

/** The stored block, or else a new one. A file that an interrupted run left half written is made again. */
export async function throughFile<Header = Token[]>(
  path: string,
  make: () => Promise<Uint8Array>,
): Promise<Block<Header>> {
  try {
    if (existsSync(path)) return unpackBlock(readFileSync(path));
  } catch (error) {
    if (!hasCode(error, 'damaged')) throw error;
  }
  const bytes = await make();
  writeFileSync(path, bytes);
  return unpackBlock(bytes);
}

/** Keeps every encoding on disk, by model and by content. */
export function cachedEncoder(encoder: Encoder, cacheDir = CACHE_DIR): Encoder {
  const folder = join(cacheDir, sha256(encoder.modelId).slice(0, 16));
  mkdirSync(folder, { recursive: true });

  async function encodePassage(text: string): Promise<PassageEncoding> {
    const block = await throughFile(join(folder, `${sha256(text)}.passage`), async () => {
      const [{ tokens, vectors, tokenBits }] = (await encoder.encodePassages([text])) as [PassageEncoding];
      return packBlock(tokens, [vectors, tokenBits]);
    });
    return { tokens: block.header, vectors: block.next(Float32Array), tokenBits: block.next(Uint8Array) };
  }

  async function encodeQuery(text: string): Promise<QueryEncoding> {
    const block = await throughFile(join(folder, `${sha256(text)}.query`), async () => {
      const { tokens, vectors, gate, tokenStates } = await encoder.encodeQuery(text);
      return packBlock(tokens, [vectors, gate, tokenStates]);
    });
    return {
      tokens: block.header,
      vectors: block.next(Float32Array),
      gate: block.next(Float32Array),
      tokenStates: block.next(Float32Array),
    };
  }

  return { ...encoder, encodeQuery, encodePassages: (texts) => Promise.all(texts.map(encodePassage)) };
}
