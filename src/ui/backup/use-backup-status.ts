import type { UseQueryResult } from '@tanstack/react-query';
import type { BackupStatus } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { useEngineQuery } from '../bridge/queries.ts';

export function useBackupStatus(): UseQueryResult<BackupStatus> {
  return useEngineQuery({
    key: ['backup-status'],
    topics: ['backup', 'memories', 'lock'],
    load: () => engine.backup.status(),
  });
}
