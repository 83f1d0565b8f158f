import type { InputFile } from '../../engine/contract.ts';
import { createSlot } from '../kit/slot.ts';

/** What was dropped anywhere in the app, until the import screen takes it. */
export const droppedFiles = createSlot<InputFile[] | null>(null);

export function inputsOf(files: Iterable<File>): InputFile[] {
  return Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, blob: file }));
}

/** Opens the browser's folder picker. Does nothing if the user backs out. */
export function pickFolder(onPicked: (files: InputFile[]) => void): void {
  const input = document.createElement('input');
  input.type = 'file';
  input.webkitdirectory = true;
  input.addEventListener('change', () => onPicked(inputsOf(input.files ?? [])));
  input.click();
}

/** Call it during the drop event: the browser empties the transfer as soon as that is over. */
export async function inputsOfDrop(transfer: DataTransfer): Promise<InputFile[]> {
  const entries = Array.from(transfer.items, (item) => item.webkitGetAsEntry()).filter(
    (entry) => entry !== null,
  );
  if (!entries.some((entry) => entry.isDirectory)) return inputsOf(transfer.files);
  return (await Promise.all(entries.map(filesUnder))).flat();
}

async function filesUnder(entry: FileSystemEntry): Promise<InputFile[]> {
  if (entry.isFile) {
    const blob = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ path: entry.fullPath.slice(1), blob }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const groups: InputFile[][] = [];
  // Each call gives at most a hundred.
  for (;;) {
    const children = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (children.length === 0) return groups.flat();
    groups.push(...(await Promise.all(children.map(filesUnder))));
  }
}
