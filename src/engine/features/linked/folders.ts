import { DiaryError } from '../../../base/errors.ts';
import type { RecordIn } from '../../../store/record-schemas.ts';
import type { DeviceStore, DiaryStore } from '../../../store/types.ts';

export type FolderRecord = RecordIn<'linked-folders'>;

/** In the order in which they were linked. */
export async function loadFolders(diary: DiaryStore): Promise<FolderRecord[]> {
  const folders = await diary.collection('linked-folders').all();
  return [...folders.values()].sort((a, b) => a.linkedAt.localeCompare(b.linkedAt));
}

export async function loadFolder(diary: DiaryStore, id: string): Promise<FolderRecord> {
  const folder = await diary.collection('linked-folders').get(id);
  if (!folder) throw new DiaryError('not-found', 'That folder is no longer linked.');
  return folder;
}

export function saveFolder(diary: DiaryStore, folder: FolderRecord): Promise<void> {
  return diary.collection('linked-folders').put(folder.id, folder);
}

/** A handle cannot be encrypted or backed up, so it is kept with the device's facts. */
export interface Handles {
  get(folderId: string): Promise<FileSystemDirectoryHandle | undefined>;
  set(folderId: string, handle: FileSystemDirectoryHandle | undefined): Promise<void>;
}

export function handlesIn(device: DeviceStore): Handles {
  return {
    get: (folderId) => device.get(`linked-folder:${folderId}`),
    set: (folderId, handle) => device.set(`linked-folder:${folderId}`, handle),
  };
}
