import { writeZip, type ZipMember } from '../../../formats/archive/zip-writer.ts';
import { generationName, isGenerationOf, outdatedGenerations } from './file-names.ts';
import type { Folder } from './folder-access.ts';

/** The browser fills a temporary file and moves it into place, so an interruption leaves at most an empty one. */
async function removeIfEmpty(folder: Folder, name: string): Promise<boolean> {
  const isEmpty = (await (await folder.getFileHandle(name)).getFile()).size === 0;
  if (isEmpty) await folder.removeEntry(name);
  return isEmpty;
}

export async function pruneGenerations(folder: Folder, diaryId: string): Promise<void> {
  const whole: string[] = [];
  for await (const name of folder.keys()) {
    if (isGenerationOf(name, diaryId) && !(await removeIfEmpty(folder, name))) whole.push(name);
  }
  for (const name of outdatedGenerations(whole)) await folder.removeEntry(name);
}

export async function writeGeneration(
  folder: Folder,
  diaryId: string,
  members: AsyncIterable<ZipMember>,
): Promise<void> {
  const name = generationName(diaryId, new Date());
  const file = await folder.getFileHandle(name, { create: true });
  try {
    await writeZip(members, await file.createWritable());
  } catch (error) {
    await removeIfEmpty(folder, name).catch(() => undefined);
    throw error;
  }
}
