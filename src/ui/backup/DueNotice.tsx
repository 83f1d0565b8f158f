import type { ReactNode } from 'react';
import { engine } from '../bridge/engine.ts';
import { Button } from '../kit/Button.tsx';
import { formatInstant } from '../kit/format.ts';
import { Notice } from '../kit/States.tsx';
import { showError } from '../kit/toast.tsx';
import { JobBar } from './JobBar.tsx';
import { useDownloadBackup } from './use-download-backup.ts';

export function DueNotice({ lastBackupAt }: { lastBackupAt: string | null }): ReactNode {
  const { job, start } = useDownloadBackup();
  if (job.isRunning) return <JobBar job={job} />;
  const actions = (
    <>
      <Button size="small" variant="primary" onClick={() => start({ hasIndex: false })}>
        Back up now
      </Button>
      <Button
        size="small"
        variant="quiet"
        onClick={() => void engine.backup.snoozeReminder().catch(showError)}
      >
        In a week
      </Button>
    </>
  );
  return (
    <Notice title="It is time for a backup" actions={actions}>
      {lastBackupAt
        ? `What you have written since ${formatInstant(lastBackupAt)} is only in this browser.`
        : 'Your diary is only in this browser, and clearing the browser’s data would delete it.'}
    </Notice>
  );
}
