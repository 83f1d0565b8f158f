import type { InputFile } from '../../engine/contract.ts';

export async function filesUnder(entry: FileSystemEntry): Promise<InputFile[]> {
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
