import type { EntryRecord } from '../../../diary/stored-forms.ts';
import type { CollectionName } from '../../../store/record-schemas.ts';
import type { FoundEntry } from '../../../store/types.ts';
import { defineApi } from '../../host/context.ts';
import { FOLDER_KEY, type Folder, mayWriteTo } from './folder-access.ts';
import {
  amendLedger,
  isFolderBackupDue,
  isReminderDue,
  type Ledger,
  readLedger,
  SNOOZE_MS,
  settleDownload,
} from './ledger.ts';
import type { RestoreReport } from './restore.ts';
import type { BackupFile } from './transfers.ts';
import { keepUp } from './upkeep.ts';

export interface FolderStatus {
  handle: Folder;
  /** Browsers ask for permission again after a restart, unless told to allow it on every visit. */
  isAllowed: boolean;
  isDue: boolean;
  /** Why the last attempt failed. */
  problem: string | null;
}

export interface BackupStatus {
  hasEntries: boolean;
  /** An ISO instant. */
  lastBackupAt: string | null;
  /** False for a download, until the user says that it was saved. */
  isLastBackupSeen: boolean;
  hasChangedSince: boolean;
  isReminderDue: boolean;
  folder: FolderStatus | null;
  /** Entries that were found to be unreadable. */
  damagedCount: number;
  /** The collection of each setting, fact or other record that was found to be unreadable. */
  damagedRecords: CollectionName[];
}

function latestVersionOf({ memory, versions }: FoundEntry): EntryRecord[] {
  const [latest, ...earlier] = versions;
  return memory === null && latest ? [{ memory: latest, trashedAt: null, versions: earlier }] : [];
}

/** A `secret` is the backup's passphrase or recovery key, or null if none has been asked for yet. */
export const createBackupApi = defineApi((context) => {
  const { vault } = context;
  // The first screen asks for the status, and must not wait for the ZIP code.
  const transfers = (): Promise<typeof import('./transfers.ts')> => import('./transfers.ts');

  async function amend(change: Partial<Ledger>): Promise<void> {
    const { diaryId } = await (await vault.stores()).archive.identity();
    await amendLedger(vault.device, diaryId, change);
    context.announce('backup');
  }

  async function folderStatus(ledger: Ledger, cursor: string): Promise<FolderStatus | null> {
    const handle = await vault.device.get<Folder | null>(FOLDER_KEY);
    if (!handle) return null;
    const isDue = isFolderBackupDue(ledger, cursor, Date.now());
    return { handle, isAllowed: await mayWriteTo(handle), isDue, problem: ledger.folderProblem ?? null };
  }

  async function status(): Promise<BackupStatus> {
    const { archive } = await vault.stores();
    const { diaryId, cursor } = await archive.identity();
    const ledger = await readLedger(vault.device, diaryId);
    const hasEntries = !(await archive.isEmpty());
    if (hasEntries && ledger.firstEntriesAt === undefined) {
      await amendLedger(vault.device, diaryId, { firstEntriesAt: Date.now() }).catch(() => undefined);
    }
    return {
      hasEntries,
      lastBackupAt: ledger.last ? new Date(ledger.last.at).toISOString() : null,
      isLastBackupSeen: ledger.last?.isSeen ?? false,
      hasChangedSince: ledger.last?.cursor !== cursor,
      isReminderDue: hasEntries && isReminderDue(ledger, cursor, Date.now()),
      folder: await folderStatus(ledger, cursor),
      damagedCount: (await archive.noticedDamage()).length,
      damagedRecords: (await archive.damagedRecords()).map(([collection]) => collection),
    };
  }

  async function recoverDamaged(): Promise<number> {
    const { archive } = await vault.stores();
    let recovered: EntryRecord[] = [];
    await archive.mergeEntries(await archive.noticedDamage(), (found) => {
      recovered = [...found.values()].flatMap(latestVersionOf);
      return recovered;
    });
    return recovered.length;
  }

  return {
    status,
    create: (jobId: string, { hasIndex }: { hasIndex: boolean }): Promise<BackupFile> =>
      context
        .runJob(jobId, async (job) => (await transfers()).createBackupFile(context, hasIndex, job))
        .finally(() => context.announce('backup')),
    /** Null if the backup needs a secret. */
    preview: async (file: File, secret: string | null) =>
      (await transfers()).previewBackup(context, file, secret),
    /** Checks the whole file before it writes anything. */
    restore: (jobId: string, file: File, secret: string | null): Promise<RestoreReport> =>
      context
        .runJob(jobId, async (job) => (await transfers()).restoreBackup(context, file, secret, job))
        .finally(() => {
          // It may have replaced the lock and the index too.
          context.announce('lock');
          context.announce('index');
        }),
    /** A download that was not saved no longer counts as a backup. */
    async settleDownload(isSaved: boolean): Promise<void> {
      const { diaryId } = await (await vault.stores()).archive.identity();
      await settleDownload(vault.device, diaryId, isSaved);
      context.announce('backup');
    },
    snoozeReminder: (): Promise<void> => amend({ snoozedUntil: Date.now() + SNOOZE_MS }),
    /** Null stops the automatic backups. */
    async setFolder(folder: Folder | null): Promise<void> {
      await vault.device.set(FOLDER_KEY, folder);
      await amend({ lastInFolder: undefined, folderProblem: undefined });
    },
    /** Does the chores that are due, the automatic backup among them. */
    keepUp: (jobId: string): Promise<void> =>
      context.runJob(jobId, (job) => keepUp(vault, job)).finally(() => context.announce('backup')),
    /** Reads every entry and record, and returns how many are damaged. */
    async checkEntries(): Promise<number> {
      const { diary, archive } = await vault.stores();
      await archive.records();
      return (await diary.damaged()).length + (await archive.damagedRecords()).length;
    },
    async deleteDamagedRecords(): Promise<void> {
      const { diary, archive } = await vault.stores();
      for (const [name, id] of await archive.damagedRecords()) await diary.collection(name).remove([id]);
      context.announce('backup');
    },
    /** Replaces each damaged entry by its latest readable version, and returns how many had one. */
    recoverDamaged,
    async deleteDamaged(): Promise<void> {
      const { archive } = await vault.stores();
      await (await context.open()).purge(await archive.noticedDamage());
    },
  };
});
