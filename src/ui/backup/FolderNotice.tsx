import type { ReactNode } from 'react';
import type { FolderStatus } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { useJob } from '../bridge/use-job.ts';
import { Button } from '../kit/Button.tsx';
import { Notice } from '../kit/States.tsx';
import { showError } from '../kit/toast.tsx';
import { JobBar } from './JobBar.tsx';

/** Why the automatic backup is not running, if it is not, with the way to get it going. */
export function FolderNotice({ folder }: { folder: FolderStatus }): ReactNode {
  const job = useJob();

  async function resume(): Promise<void> {
    await folder.handle.requestPermission({ mode: 'readwrite' });
    await job.run((jobId) => engine.backup.keepUp(jobId));
  }

  if (job.isRunning) return <JobBar job={job} />;
  if (folder.isAllowed && folder.problem === null) return null;
  const action = (
    <Button size="small" onClick={() => void resume().catch(showError)}>
      {folder.isAllowed ? 'Try again' : 'Allow'}
    </Button>
  );
  return (
    <Notice tone="warning" title="Automatic backups have stopped" actions={action}>
      {folder.isAllowed
        ? `Writing to “${folder.handle.name}” failed. ${folder.problem}`
        : `The browser needs your permission to write to “${folder.handle.name}” again.`}
    </Notice>
  );
}
