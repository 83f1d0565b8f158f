import type { UseQueryResult } from '@tanstack/react-query';
import { useEngineCall } from './queries.ts';

export function useMemoryCount(): UseQueryResult<number> {
  return useEngineCall('memories', 'count', [], { topics: ['memories'] });
}
