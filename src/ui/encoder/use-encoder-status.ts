import type { UseQueryResult } from '@tanstack/react-query';
import type { PackStatus } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { useEngineQuery } from '../bridge/queries.ts';

export function useEncoderStatus(): UseQueryResult<PackStatus> {
  return useEngineQuery({
    key: ['encoder-status'],
    topics: ['encoder'],
    load: () => engine.encoder.status(),
  });
}
