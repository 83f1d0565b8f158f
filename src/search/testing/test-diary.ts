import { createHash } from 'node:crypto';
import type { Encoder } from '../../diary/encoding.ts';
import { createMemory, type Memory } from '../../diary/memory.ts';
import { language as english } from '../../language/en/language.ts';
import { createMemoryStorage } from '../index/storage/memory-storage.ts';
import { SearchIndex } from '../search-index.ts';
import type { Readers, SearchRequest } from '../types.ts';

type Encoders = Encoder | Encoder[] | null;
type Options = Partial<SearchRequest> & { readers?: Readers };

/** A diary held in memory with its index, which `reopen` loads again from what was flushed. */
export async function testDiary(initial: Partial<Memory>[] = [], language = english) {
  const memories = new Map<string, Memory>();
  const storage = createMemoryStorage();
  const ports = {
    language,
    storage,
    loadMemories: async (ids: string[]) => ids.flatMap((id) => memories.get(id) ?? []),
    digest: async (text: string) => createHash('sha256').update(text).digest('hex'),
  };
  let changes = 0;
  const diary = {
    memories,
    storage,
    ports,
    index: await SearchIndex.open(ports),
    async save(...fields: Partial<Memory>[]) {
      const saved = fields.map((each) => createMemory(each));
      for (const memory of saved) memories.set(memory.id, memory);
      await diary.index.apply(saved, [], String(++changes));
    },
    async remove(...ids: string[]) {
      for (const id of ids) memories.delete(id);
      await diary.index.apply([], ids, String(++changes));
    },
    async embedAll(encoder: Encoder) {
      while ((await diary.index.embedNext(encoder)) > 0);
    },
    async settle() {
      while (await diary.index.maintain());
    },
    async reopen() {
      diary.index = await SearchIndex.open(ports);
    },
    search(text: string, encoder: Encoders = null, { readers, ...options }: Options = {}) {
      const request = { text, now: '2025-07-01T10:00', hemisphere: 'north', limit: 10 } as const;
      return diary.index.search({ ...request, ...options }, encoder, readers);
    },
    async ids(text: string, encoder: Encoders = null, options: Options = {}) {
      return (await diary.search(text, encoder, options)).hits.map((hit) => hit.memory.id);
    },
  };
  if (initial.length > 0) await diary.save(...initial);
  return diary;
}
