import { DiaryError } from '../../../base/errors.ts';
import type { FolderRecord, Handles } from './folders.ts';
import type { Ledger } from './ledger.ts';
import type { Listing } from './listing.ts';

/** The folder that a handle is. Throws if it lies in a linked folder or holds one, which would give every note twice. */
export async function folderAt(
  handle: FileSystemDirectoryHandle,
  folders: FolderRecord[],
  handles: Handles,
): Promise<FolderRecord | undefined> {
  for (const folder of folders) {
    const other = await handles.get(folder.id);
    if (!other) continue;
    const [inside, around] = await Promise.all(
      [other.resolve(handle), handle.resolve(other)].map((way) => way.catch(() => null)),
    );
    if (inside?.length === 0) return folder;
    if (inside)
      throw new DiaryError('bad-input', `“${handle.name}” is in “${folder.name}”, which is linked already.`);
    if (around) {
      throw new DiaryError(
        'bad-input',
        `“${handle.name}” holds “${folder.name}”, which is linked already. Unlink that first and keep its notes: they will be taken over with their stars.`,
      );
    }
  }
  return undefined;
}

/** How far a listing has a linked folder's files: the share of the smaller that is in both, and whether any has the old size. */
export function overlapOf(
  listing: Listing,
  folder: FolderRecord,
  ledger: Ledger,
): { share: number; hasUnchanged: boolean } {
  const known = ledger.filesOf(folder.id);
  let [count, hasUnchanged] = [0, false];
  for (const [path, [line]] of known) {
    const file = listing.files.get(listing.name + path.slice(path.indexOf('/')))?.file;
    if (file) count += 1;
    if (file && line?.stamp.split(/[:|]/)[1] === String(file.size)) hasUnchanged = true;
  }
  return {
    share: count / Math.max(1, Math.min(known.size, listing.ofKind('note', 'loose').length)),
    hasUnchanged,
  };
}

/** Without a handle to compare, a folder is known by its files. Two journals can have the same days, but not the same sizes. */
export function folderLike(
  listing: Listing,
  folders: FolderRecord[],
  ledger: Ledger,
): FolderRecord | undefined {
  return folders.find((folder) => {
    const { share, hasUnchanged } = overlapOf(listing, folder, ledger);
    const isCandidate =
      folder.name === listing.name
        ? folder.problem !== null || !folder.hasAccess
        : folder.problem === 'missing';
    return isCandidate && share >= 0.5 && hasUnchanged;
  });
}
