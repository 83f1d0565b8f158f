import type { Memory } from '../../../diary/memory.ts';
import type { EntryRecord } from '../../../diary/stored-forms.ts';
import type { OpenBackup } from '../../../formats/backup/read-backup.ts';
import type { Stores, Vault } from '../../../store/types.ts';
import type { Job } from '../../host/context.ts';
import { mergeFileTexts } from '../transcripts/corrections.ts';
import { type Merge, mergeEntry, substanceOf } from './merge-entries.ts';
import { mergeRecords } from './merge-records.ts';
import type { UnlockedBackup } from './unlock-backup.ts';

const ID_LENGTH = 24;

/** How many of the backup's entries met each fate. */
export type RestoreReport = Record<Merge['outcome'], number>;

export function progressOf(job: Job, label: string): (done: number, total: number | null) => void {
  return (done, total) => {
    job.signal.throwIfAborted();
    job.report({ label, done, total });
  };
}

async function isWhole({ diary }: Stores, id: string): Promise<boolean> {
  try {
    await (await diary.attachments.stream(id)).pipeTo(new WritableStream());
    return true;
  } catch {
    return false;
  }
}

/** Files go in before their entries, so that an interruption leaves no entry without its photos. */
async function restoreAttachments(stores: Stores, backup: OpenBackup, job: Job): Promise<void> {
  const report = progressOf(job, 'Restoring photos and files');
  const attachments = await backup.attachments();
  for (const [position, attachment] of attachments.entries()) {
    report(position, attachments.length);
    if (await isWhole(stores, attachment.id)) continue;
    await stores.diary.attachments.put(await backup.attachment(attachment.id), attachment);
  }
  for await (const text of backup.fileTexts()) {
    report(attachments.length, attachments.length);
    await stores.diary.fileTexts.update(text.fileId, text.by, (own) => mergeFileTexts(own, text));
  }
}

const originOf = ({ source }: Memory): string | null =>
  source && JSON.stringify([source.format, source.id, source.digest]);

/** Two diaries that imported the same export hold its entries under different ids. */
async function findImportedTwins({ diary }: Stores): Promise<(entry: EntryRecord) => boolean> {
  const ids = new Map<string | null, Set<string>>();
  for await (const memories of diary.scan()) {
    for (const memory of memories.filter(({ source }) => source)) {
      ids.set(originOf(memory), (ids.get(originOf(memory)) ?? new Set<string>()).add(memory.id));
    }
  }
  return ({ memory }) => memory.revision === 1 && ids.get(originOf(memory))?.has(memory.id) === false;
}

async function mergeBatch({ diary, archive }: Stores, entries: EntryRecord[]): Promise<Merge[]> {
  const incoming = await Promise.all(
    entries.map(async (entry) => ({
      entry,
      copyId: (await diary.digest(substanceOf(entry.memory))).slice(0, ID_LENGTH),
    })),
  );
  let merges: Merge[] = [];
  await archive.mergeEntries(
    incoming.flatMap(({ entry, copyId }) => [entry.memory.id, copyId]),
    (found) => {
      merges = incoming.map(({ entry, copyId }) => mergeEntry(entry, found, copyId));
      return merges.flatMap(({ write }) => write ?? []);
    },
  );
  return merges;
}

async function restoreEntries(stores: Stores, backup: OpenBackup, job: Job): Promise<RestoreReport> {
  const report = progressOf(job, 'Restoring entries');
  const isTwin = await findImportedTwins(stores);
  const counts = { added: 0, updated: 0, unchanged: 0, conflict: 0 };
  let done = 0;
  for await (const batch of backup.entries()) {
    report(done, backup.contents.entryCount);
    const entries = batch.filter((entry) => !isTwin(entry));
    for (const { outcome } of await mergeBatch(stores, entries)) counts[outcome]++;
    counts.unchanged += batch.length - entries.length;
    done += batch.length;
  }
  return counts;
}

async function restoreIndex({ index, archive }: Stores, backup: OpenBackup, job: Job): Promise<void> {
  if (!backup.index) return;
  const report = progressOf(job, 'Restoring the search index');
  await index.clear();
  for await (const values of backup.index()) {
    report(0, null);
    await index.write(values);
  }
  // Until this is noted, the index counts as some other diary's, so half of one is never used.
  await archive.descendFrom(backup.cursor);
}

/** Makes an empty diary the same as the one backed up. No tab may have the index open. */
export async function restoreExactly(
  vault: Vault,
  { backup, lock }: UnlockedBackup,
  job: Job,
): Promise<RestoreReport> {
  await vault.adopt(backup.secret, lock);
  return (await vault.stores()).diary.inBulk(async (stores) => {
    await stores.archive.putRecords(await backup.records());
    await restoreAttachments(stores, backup, job);
    const report = await restoreEntries(stores, backup, job);
    await restoreIndex(stores, backup, job);
    return report;
  });
}

/** Adds to a diary that has entries. It deletes nothing, and after an interruption it can simply be run again. */
export async function restoreByMerging(
  vault: Vault,
  { backup }: UnlockedBackup,
  job: Job,
): Promise<RestoreReport> {
  return (await vault.stores()).diary.inBulk(async (stores) => {
    await restoreAttachments(stores, backup, job);
    await stores.archive.putRecords(mergeRecords(await stores.archive.records(), await backup.records()));
    return restoreEntries(stores, backup, job);
  });
}
