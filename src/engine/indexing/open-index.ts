import { DiaryError } from '../../base/errors.ts';
import type { IndexStorage } from '../../diary/index-storage.ts';
import type { Language } from '../../language/language.ts';
import type { SearchIndex } from '../../search/search-index.ts';
import type { DiaryStore } from '../../store/types.ts';
import { withFileTexts } from '../features/files/searchable.ts';
import { loadKnowledge } from '../features/teach/load-knowledge.ts';
import { diaryLanguage } from '../host/diary-language.ts';

/** Search is half of the engine's script, and the first screen need not wait for it. */
export function loadSearchCode(): Promise<[{ SearchIndex: typeof SearchIndex }, Language]> {
  return Promise.all([import('../../search/search-index.ts'), diaryLanguage()]);
}

/** Loads the stored index, or starts an empty one if that is damaged or belongs to another diary. */
export async function openIndex(
  diary: DiaryStore,
  storage: IndexStorage,
  isBehind?: () => boolean,
): Promise<SearchIndex> {
  const [{ SearchIndex }, language] = await loadSearchCode();
  const open = (): Promise<SearchIndex> =>
    SearchIndex.open({
      language,
      storage,
      isBehind,
      loadMemories: async (ids) => withFileTexts(diary, await diary.get(ids)),
      digest: (text) => diary.digest(text),
    });
  let index = await open().catch((error: unknown) => {
    // Hours of embedding are not thrown away over a disk that failed to answer.
    if (error instanceof DiaryError && error.code !== 'damaged') throw error;
    return null;
  });
  if (!index || !(await diary.changesSince(index.cursor, 1))) {
    await storage.clear();
    index = await open();
  }
  index.setKnowledge(await loadKnowledge(diary));
  return index;
}
