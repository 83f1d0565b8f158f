import type { UseQueryResult } from '@tanstack/react-query';
import type { Memory } from '../../memory/memory.ts';
import { engine } from '../bridge/engine.ts';
import { useEngineQuery } from '../bridge/queries.ts';

/** Null if the diary has no such entry outside the trash. */
export function useMemory(id: string): UseQueryResult<Memory | null> {
  return useEngineQuery({ key: ['memory', id], topics: ['memories'], load: () => engine.memories.get(id) });
}
