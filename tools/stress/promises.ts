import { createHash } from 'node:crypto';
import { unlockBackup } from '../../src/engine/features/backup/unlock-backup.ts';
import { findBackup } from '../../src/formats/backup/find-backup.ts';
import { type OpenBackup, openBackup } from '../../src/formats/backup/read-backup.ts';
import { PASSPHRASE, type Upload } from './steps.ts';

/** Each entry begins with a word of its own, which it is known by. */
export const markerOf = (text: string): string => text.split(' ', 1)[0] ?? '';

export const hashOf = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

/** All that the app has told the user is safe. */
export class Promises {
  /** By marker. An entry may have grown since, by a save that was not yet confirmed. */
  readonly texts = new Map<string, string>();
  /** Hashes by attachment id. */
  readonly files = new Map<string, string>();
  /** Null while a change of lock has begun but is not confirmed. */
  isLockOn: boolean | null = false;

  confirm(texts: string[]): void {
    for (const text of texts) this.texts.set(markerOf(text), text);
  }

  /** Compares them with a backup that the app has just made. Returns what is wrong. */
  async brokenIn({ buffer, name }: Upload): Promise<string[]> {
    const found = await findBackup(new Blob([new Uint8Array(buffer)]), name);
    const isLockOn = found.manifest.keyring !== null;
    const problems =
      this.isLockOn === !isLockOn ? [`The lock should be ${this.isLockOn ? 'on' : 'off'}.`] : [];
    this.isLockOn = isLockOn;
    const backup = isLockOn ? (await unlockBackup(found, PASSPHRASE)).backup : await openBackup(found, null);
    return [...problems, ...(await this.#brokenEntries(backup)), ...(await this.#brokenFiles(backup))];
  }

  async #brokenEntries(backup: OpenBackup): Promise<string[]> {
    const problems: string[] = [];
    const stored = new Map<string, string>();
    const fileIds = new Set(backup.contents.attachments.map(({ id }) => id));
    for await (const entries of backup.entries()) {
      for (const { memory } of entries.filter(({ trashedAt }) => trashedAt === null)) {
        const marker = markerOf(memory.text);
        if (stored.has(marker)) problems.push(`The entry ${marker} is there twice.`);
        if (memory.attachments.some(({ id }) => !fileIds.has(id)))
          problems.push(`The entry ${marker} lacks its file.`);
        stored.set(marker, memory.text);
      }
    }
    const lost = [...this.texts].filter(([marker, text]) => !stored.get(marker)?.startsWith(text));
    return [...problems, ...lost.map(([marker]) => `The entry ${marker} is lost or cut short.`)];
  }

  async #brokenFiles(backup: OpenBackup): Promise<string[]> {
    const problems: string[] = [];
    for (const [id, hash] of this.files) {
      const bytes = await backup.attachment(id).then(
        (stream) => new Response(stream).arrayBuffer(),
        () => null,
      );
      if (!bytes || hashOf(new Uint8Array(bytes)) !== hash)
        problems.push(`The file ${id} is lost or changed.`);
    }
    return problems;
  }
}
