import type { Bytes, Cipher } from '../../base/cipher.ts';
import { DiaryError } from '../../base/errors.ts';
import { chunksOf, piecesOf, streamOf } from '../../base/pieces.ts';

const PIECE_BYTES = 2 ** 20;
/** The cipher adds a 12-byte IV and a 16-byte tag. */
const SEALED_PIECE_BYTES = PIECE_BYTES + 28;

export interface Sealing {
  cipher: Cipher;
  backupId: string;
}

/** Even an extension could be a word of the user's, so an encrypted file loses it. */
export function sealedPath(path: string): string {
  return `${path.replace(/\.[^./]*$/, '')}.enc`;
}

/** Ciphertext cannot be packed by the ZIP, so text is packed before it is encrypted. */
const isPacked = (path: string): boolean => path.endsWith('.jsonl');

/** With all of this sealed in, no piece can be moved, dropped or taken from another backup. */
function contextOf({ backupId }: Sealing, path: string, position: number, isLast: boolean): string {
  return `whenabouts-backup/1/${backupId}/${path}/${position}/${isLast ? 'last' : 'more'}`;
}

async function* sealPieces(
  sealing: Sealing,
  path: string,
  plain: ReadableStream<Uint8Array>,
): AsyncGenerator<Bytes> {
  let position = 0;
  for await (const piece of piecesOf(chunksOf(plain), PIECE_BYTES)) {
    yield sealing.cipher.seal(piece, contextOf(sealing, path, position++, piece.length < PIECE_BYTES));
  }
}

async function* openPieces(
  sealing: Sealing,
  path: string,
  sealed: ReadableStream<Bytes>,
): AsyncGenerator<Bytes> {
  let position = 0;
  for await (const piece of piecesOf(chunksOf(sealed), SEALED_PIECE_BYTES)) {
    const context = contextOf(sealing, path, position++, piece.length < SEALED_PIECE_BYTES);
    const plain = await sealing.cipher.open(piece, context).catch(() => {
      throw new DiaryError(
        'bad-input',
        `The backup is damaged: “${sealedPath(path)}” was changed or cut short.`,
      );
    });
    if (plain.length > 0) yield plain;
  }
}

export function sealFile(
  sealing: Sealing,
  path: string,
  plain: ReadableStream<Uint8Array>,
): ReadableStream<Bytes> {
  const packed = isPacked(path)
    ? (plain as ReadableStream<Bytes>).pipeThrough(new CompressionStream('gzip'))
    : plain;
  return streamOf(sealPieces(sealing, path, packed));
}

export function openFile(
  sealing: Sealing,
  path: string,
  sealed: ReadableStream<Bytes>,
): ReadableStream<Bytes> {
  const opened = streamOf(openPieces(sealing, path, sealed));
  return isPacked(path) ? opened.pipeThrough(new DecompressionStream('gzip')) : opened;
}
