import type { UseQueryResult } from '@tanstack/react-query';
import type { PackStatuses } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { useEngineQuery } from '../bridge/queries.ts';

export function usePackStatuses(): UseQueryResult<PackStatuses> {
  return useEngineQuery({ key: ['packs'], topics: ['packs'], load: () => engine.packs.statuses() });
}
