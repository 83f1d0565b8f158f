import type { ReactNode } from 'react';
import type { JobHandle } from '../bridge/use-job.ts';
import { Button } from '../kit/Button.tsx';
import { ProgressBar } from '../kit/ProgressBar.tsx';

/** The progress of a backup, while it runs. */
export function JobBar({ job }: { job: JobHandle }): ReactNode {
  if (!job.isRunning) return null;
  const cancel = (
    <Button size="small" onClick={job.cancel}>
      Cancel
    </Button>
  );
  return <ProgressBar label="Backing up" done={0} total={null} {...job.progress} action={cancel} />;
}
