import { DiaryError } from '../../memory/errors.ts';
import type { EngineContext } from '../context.ts';

/** Each returns the ids that it changed, so that the other can undo it exactly. */
export interface TagsApi {
  addTag(ids: string[], tag: string): Promise<string[]>;
  removeTag(ids: string[], tag: string): Promise<string[]>;
}

const READ_BATCH = 1000;

function tidy(tag: string): string {
  const tidied = tag
    .normalize('NFC')
    .trim()
    .replace(/^#+\s*/, '');
  if (tidied === '') throw new DiaryError('bad-input', 'A tag cannot be empty.');
  return tidied;
}

export function createTagsApi(context: EngineContext): TagsApi {
  async function setTag(ids: string[], tag: string, shouldHave: boolean): Promise<string[]> {
    const { diary } = await context.open();
    const changed: string[] = [];
    for (let start = 0; start < ids.length; start += READ_BATCH) {
      for (const memory of await diary.get(ids.slice(start, start + READ_BATCH))) {
        if (memory.tags.includes(tag) !== shouldHave) changed.push(memory.id);
      }
    }
    await diary.update(changed, (memory) => {
      const others = memory.tags.filter((other) => other !== tag);
      return { ...memory, tags: shouldHave ? [...others, tag] : others };
    });
    context.announce('memories');
    return changed;
  }

  return {
    addTag: async (ids, tag) => setTag(ids, tidy(tag), true),
    removeTag: async (ids, tag) => setTag(ids, tidy(tag), false),
  };
}
