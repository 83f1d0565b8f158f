import type { UseQueryResult } from '@tanstack/react-query';
import { engine } from './engine.ts';
import { useEngineQuery } from './queries.ts';

export function useMemoryCount(): UseQueryResult<number> {
  return useEngineQuery({ key: ['memory-count'], topics: ['memories'], load: () => engine.memories.count() });
}
