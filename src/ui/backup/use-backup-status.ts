import type { UseQueryResult } from '@tanstack/react-query';
import type { BackupStatus } from '../../engine/contract.ts';
import { useEngineCall } from '../bridge/queries.ts';

export function useBackupStatus(): UseQueryResult<BackupStatus> {
  return useEngineCall('backup', 'status', [], { topics: ['backup', 'memories', 'lock'] });
}
