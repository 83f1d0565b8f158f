export const FOLDER_KEY = 'backup-folder';

/** Only Chromium lets a page keep a folder, and its permissions are missing from the standard types. */
export interface Folder extends FileSystemDirectoryHandle {
  queryPermission(options: { mode: 'readwrite' }): Promise<PermissionState>;
  /** Works only in a page, in answer to a click. */
  requestPermission(options: { mode: 'readwrite' }): Promise<PermissionState>;
}

export async function mayWriteTo(folder: Folder): Promise<boolean> {
  return (await folder.queryPermission({ mode: 'readwrite' })) === 'granted';
}
