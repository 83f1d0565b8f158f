import type { ReactNode } from 'react';
import type { BackupStatus } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { Button } from '../kit/Button.tsx';
import { formatInstant } from '../kit/format.ts';
import { Row } from '../kit/Layout.tsx';
import { showError } from '../kit/toast.tsx';

function settle(isSaved: boolean): void {
  engine.backup.settleDownload(isSaved).catch(showError);
}

export function LastBackup({ status }: { status: BackupStatus }): ReactNode {
  const { lastBackupAt, hasChangedSince, isLastBackupSeen } = status;
  if (!lastBackupAt) return <p>Last backup: never.</p>;
  const last = `Last backup: ${formatInstant(lastBackupAt)}.`;
  const changed = hasChangedSince ? ' Entries have changed since.' : '';
  if (isLastBackupSeen) return <p>{last + (changed || ' It has all your entries.')}</p>;
  return (
    <>
      <p>{last + changed} Whenabouts cannot see whether its download was saved.</p>
      <Row>
        <Button size="small" onClick={() => settle(true)}>
          I have the file
        </Button>
        <Button size="small" variant="quiet" onClick={() => settle(false)}>
          It was not saved
        </Button>
      </Row>
    </>
  );
}
