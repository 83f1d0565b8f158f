import { streamOfBlob } from '../../base/pieces.ts';
import { isMedia } from '../media-types.ts';
import type { InputFile } from '../types.ts';
import { type Bytes, SMALL_FILE_BYTES, type SourceFile, sourceFile } from './source-file.ts';

const FILES_A_READ = 250;

/** The files of a folder. Small ones are read many at a time, since each read is a round trip to the browser. */
export function looseFiles(inputs: InputFile[]): SourceFile[] {
  let group: Blob[] = [];
  let groupBytes = 0;
  let held: { group: Blob[]; buffer: Promise<ArrayBuffer | null> } | undefined;

  return inputs.map(({ path, blob }) => {
    const { size } = blob;
    const stream = (): ReadableStream<Bytes> => streamOfBlob(blob);
    if (size > SMALL_FILE_BYTES || isMedia(path)) return sourceFile(path, size, stream);
    if (group.length === FILES_A_READ) [group, groupBytes] = [[], 0];
    const [own, start] = [group, groupBytes];
    group.push(blob);
    groupBytes += size;

    return sourceFile(path, size, stream, async () => {
      // One file that has gone from the disk fails the whole read, and the others are then read alone.
      if (held?.group !== own) held = { group: own, buffer: new Blob(own).arrayBuffer().catch(() => null) };
      return new Uint8Array((await held.buffer)?.slice(start, start + size) ?? (await blob.arrayBuffer()));
    });
  });
}
