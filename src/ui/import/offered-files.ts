import type { InputFile } from '../../engine/contract.ts';
import { createSlot } from '../kit/slot.ts';

/** What was dropped anywhere in the app, until the import screen takes it. */
export const droppedFiles = createSlot<InputFile[] | null>(null);

export function inputsOf(files: Iterable<File>): InputFile[] {
  return Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, blob: file }));
}

/** Call it during the drop event: the browser empties the transfer as soon as that is over. */
export async function inputsOfDrop(transfer: DataTransfer): Promise<InputFile[]> {
  const entries = Array.from(transfer.items, (item) => item.webkitGetAsEntry()).filter(
    (entry) => entry !== null,
  );
  if (!entries.some((entry) => entry.isDirectory)) return inputsOf(transfer.files);
  const { filesUnder } = await import('./dropped-folders.ts');
  return (await Promise.all(entries.map(filesUnder))).flat();
}
