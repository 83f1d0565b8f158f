import type { UseQueryResult } from '@tanstack/react-query';
import type { PackStatus } from '../../engine/contract.ts';
import { useEngineCall } from '../bridge/queries.ts';

export function useEncoderStatus(): UseQueryResult<PackStatus> {
  return useEngineCall('encoder', 'status', [], { topics: ['encoder'] });
}
