import { chunk } from 'es-toolkit';
import type { IndexStorage } from '../../../diary/index-storage.ts';
import type { ZipMember } from '../../../formats/archive/zip-writer.ts';
import type { IndexValue } from '../../../formats/backup/layout.ts';
import { type BackupSource, backupMembers } from '../../../formats/backup/write-backup.ts';
import type { Stores, Vault } from '../../../store/types.ts';
import type { Job } from '../../host/context.ts';

const FILES_PER_READ = 50;
/** What each screen was showing belongs to this browser's history, and the ledger is made from the notes. */
const LEFT_OUT_COLLECTIONS = ['views', 'linked-ledger'];
const KEYS_PER_READ = { blocks: 8, rows: 1000 };

export interface BackupReport {
  entryCount: number;
  isEncrypted: boolean;
  /** Entries and attachments that are damaged, and so are not in the backup. */
  leftOutCount: number;
}

async function* indexValues(index: IndexStorage, job: Job): AsyncGenerator<IndexValue[]> {
  for (const table of ['blocks', 'rows'] as const) {
    const keys = await index.keys(table);
    for (let start = 0; start < keys.length; start += KEYS_PER_READ[table]) {
      job.signal.throwIfAborted();
      job.report({ label: 'Backing up the search index', done: start, total: keys.length });
      const batch = keys.slice(start, start + KEYS_PER_READ[table]);
      const values = await index.read(table, batch);
      yield batch.flatMap((key, position): IndexValue[] =>
        values[position] ? [[table, key, values[position]]] : [],
      );
    }
  }
}

async function sourceOf(
  { diary, index, archive }: Stores,
  hasIndex: boolean,
  job: Job,
  report: BackupReport,
): Promise<BackupSource> {
  const { secret, cursor } = await archive.identity();
  const entryTotal = await diary.count();
  const files = { label: 'Backing up photos and files', done: 0, total: 0 };
  return {
    createdAt: new Date().toISOString(),
    secret,
    cursor,
    async *entries() {
      for await (const entries of archive.entries()) {
        job.signal.throwIfAborted();
        report.entryCount += entries.filter(({ trashedAt }) => trashedAt === null).length;
        job.report({ label: 'Backing up entries', done: report.entryCount, total: entryTotal });
        yield entries;
      }
      report.leftOutCount += (await archive.noticedDamage()).length;
    },
    records: async () =>
      (await archive.records()).filter(({ collection }) => !LEFT_OUT_COLLECTIONS.includes(collection)),
    async attachments() {
      const attachments = await archive.attachments();
      files.total = attachments.length;
      return attachments;
    },
    attachment(id) {
      job.signal.throwIfAborted();
      job.report({ ...files, done: ++files.done });
      return diary.attachments.stream(id);
    },
    async *fileTexts(attachments) {
      for (const batch of chunk(attachments, FILES_PER_READ))
        yield* await diary.fileTexts.of(batch.map(({ id }) => id));
    },
    index: hasIndex ? () => indexValues(index, job) : null,
  };
}

/** Hands `write` the members of a backup, encrypted if the lock is on. Writing can go on meanwhile. */
export async function makeBackup<T>(
  vault: Vault,
  { hasIndex, job }: { hasIndex: boolean; job: Job },
  write: (members: AsyncIterable<ZipMember>) => Promise<T>,
): Promise<{ written: T; report: BackupReport; cursor: string }> {
  const lock = await vault.lock.sealing();
  const report = { entryCount: 0, isEncrypted: lock !== null, leftOutCount: 0 };
  const source = await sourceOf(await vault.stores(), hasIndex, job, report);
  const written = await write(backupMembers(source, { lock, onUnreadable: () => report.leftOutCount++ }));
  return { written, report, cursor: source.cursor };
}
