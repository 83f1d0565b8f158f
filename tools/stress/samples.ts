import { randomBytes } from 'node:crypto';
import { createMemory, randomId } from '../../src/diary/memory.ts';
import { dayText } from '../../src/diary/when.ts';
import { zipToBlob } from '../../src/formats/archive/zip-writer.ts';
import { type BackupSource, backupMembers } from '../../src/formats/backup/write-backup.ts';
import { hashOf } from './promises.ts';
import type { Upload } from './steps.ts';

/** More than one of the store's batches, so that a kill can fall between two. */
const ENTRIES_PER_FILE = 600;
/** More than one of the store's pieces, for the same reason. */
const FILM_BYTES = 4_500_000;
const FIRST_DAY = 16_000;

export function newText(): string {
  const marker = randomId().replace(/\d/g, (digit) => 'ghijklmnop'.charAt(Number(digit)));
  return `${marker} was a day of wind and small errands, with a walk along the canal before it got dark.`;
}

export function sampleExport(): { file: Upload; texts: string[] } {
  const texts = Array.from({ length: ENTRIES_PER_FILE }, newText);
  const lines = texts.map((text, at) =>
    JSON.stringify({ id: randomId(), scope: 'diary', date: dayText(FIRST_DAY + at), text }),
  );
  return {
    texts,
    file: { name: 'memories.jsonl', mimeType: 'application/jsonl', buffer: Buffer.from(lines.join('\n')) },
  };
}

export async function sampleBackup(): Promise<{
  file: Upload;
  texts: string[];
  film: { id: string; hash: string };
}> {
  const texts = Array.from({ length: ENTRIES_PER_FILE }, newText);
  const bytes = new Uint8Array(randomBytes(FILM_BYTES));
  const film = {
    id: randomId(),
    name: 'film.bin',
    mediaType: 'application/octet-stream',
    size: bytes.length,
  };
  const source: BackupSource = {
    createdAt: new Date().toISOString(),
    secret: randomBytes(32).toString('base64'),
    cursor: '',
    async *entries() {
      yield texts.map((text, at) => ({
        memory: createMemory({
          text,
          when: dayText(FIRST_DAY + at),
          revision: 1,
          attachments: at === 0 ? [film] : [],
        }),
        trashedAt: null,
        versions: [],
      }));
    },
    records: async () => [],
    attachments: async () => [film],
    attachment: async () => new Blob([bytes]).stream(),
    index: null,
  };
  const zip = await zipToBlob(backupMembers(source, { lock: null }));
  const file = {
    name: 'backup.zip',
    mimeType: 'application/zip',
    buffer: Buffer.from(await zip.arrayBuffer()),
  };
  return { file, texts, film: { id: film.id, hash: hashOf(bytes) } };
}
