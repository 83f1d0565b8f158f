import { type Memory, newestFirst } from '../../../../diary/memory.ts';
import { type Contents, filesOf } from '../../../../formats/testing/files.ts';
import { openVault } from '../../../../store/testing/vaults.ts';
import type { OpenDiary } from '../../../host/context.ts';
import { quietJob } from '../../backup/testing/transfers.ts';
import { type ImportOptions, previewImport, runImport } from '../importer.ts';
import { loadRecords } from '../past-imports.ts';
import { undoImport } from '../undo.ts';

export async function emptyDiary(vault = openVault()) {
  const { diary } = await vault.stores();
  const open = { diary, purge: (ids) => diary.purge(ids) } as OpenDiary;
  const all = async () => {
    const memories: Memory[] = [];
    for await (const batch of diary.scan()) memories.push(...batch);
    return memories.sort(newestFirst).reverse();
  };
  return {
    diary,
    open,
    all,
    texts: async () => (await all()).map(({ text }) => text),
    journals: async () => (await all()).map(({ journal }) => journal).sort(),
    run: (contents: Contents, options: ImportOptions = {}, job = quietJob) =>
      runImport(open, filesOf(contents), options, job),
    preview: (contents: Contents) => previewImport(diary, filesOf(contents), {}, quietJob),
    edit: async (index: number, text: string) => diary.save({ ...(await all())[index]!, text }),
    undoLatest: async () => undoImport(open, (await loadRecords(diary))[0]!),
  };
}
