import type { UseQueryResult } from '@tanstack/react-query';
import type { EncoderStatus } from '../../engine/encoder/status.ts';
import { engine } from '../bridge/engine.ts';
import { useEngineQuery } from '../bridge/queries.ts';

export function useEncoderStatus(): UseQueryResult<EncoderStatus> {
  return useEngineQuery({
    key: ['encoder-status'],
    topics: ['encoder'],
    load: () => engine.encoder.status(),
  });
}
