import { chunk } from 'es-toolkit';
import { DiaryError } from '../../../base/errors.ts';
import { tagKey } from '../../../diary/tags.ts';
import { defineApi } from '../../host/context.ts';

const READ_BATCH = 1000;

function tidy(tag: string): string {
  const tidied = tag
    .normalize('NFC')
    .trim()
    .replace(/^#+\s*/, '');
  if (tidied === '') throw new DiaryError('bad-input', 'A tag cannot be empty.');
  return tidied;
}

/** Each returns what it changed, so that the other can undo it exactly. Tags ignore case. */
export const createTagsApi = defineApi((context) => {
  async function setTag(ids: string[], tag: string, shouldHave: boolean): Promise<Map<string, string[]>> {
    const { diary } = await context.open();
    const isIt = (other: string): boolean => tagKey(other) === tagKey(tag);
    const changed = new Map<string, string[]>();
    for (const batch of chunk(ids, READ_BATCH)) {
      for (const { id, tags } of await diary.get(batch)) {
        if (tags.some(isIt) === shouldHave) continue;
        const spelling = tags.find(isIt) ?? tag;
        if (!changed.has(spelling)) changed.set(spelling, []);
        changed.get(spelling)?.push(id);
      }
    }
    await diary.update([...changed.values()].flat(), (memory) => {
      const others = memory.tags.filter((other) => !isIt(other));
      return { ...memory, tags: shouldHave ? [...others, tag] : others };
    });
    return changed;
  }

  return {
    addTag: async (ids: string[], tag: string) => [...(await setTag(ids, tidy(tag), true)).values()].flat(),
    /** The ids, by the way that they had spelled it. */
    removeTag: async (ids: string[], tag: string) => setTag(ids, tidy(tag), false),
  };
});
