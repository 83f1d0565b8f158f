import type { ReactNode } from 'react';
import type { PackName, PackStatus } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { Button } from '../kit/Button.tsx';
import { formatBytes } from '../kit/format.ts';
import { ProgressBar } from '../kit/ProgressBar.tsx';
import { Notice } from '../kit/States.tsx';
import { showError } from '../kit/toast.tsx';

interface PackProgressProps {
  pack: PackName;
  title: string;
  status: PackStatus;
}

/** How a pack's build or download is going, or why it will not load. Otherwise it shows nothing. */
export function PackProgress({
  pack,
  title,
  status: { isOn, phase, problem, download },
}: PackProgressProps): ReactNode {
  if (!isOn) return null;
  if (phase === 'failed') {
    const retry = (
      <Button size="small" onClick={() => void engine.packs.retry(pack).catch(showError)}>
        Try again
      </Button>
    );
    return (
      <Notice tone="warning" title={`${title} could not be loaded`} actions={retry}>
        {problem}
      </Notice>
    );
  }
  if (!download) return null;
  const { building, doneBytes, totalBytes } = download;
  if (building !== undefined)
    return (
      <ProgressBar
        label={`${title}: this computer is preparing it, once`}
        done={0}
        total={null}
        detail={building}
      />
    );
  const detail = `${formatBytes(doneBytes)} of ${formatBytes(totalBytes)}`;
  return (
    <ProgressBar label={`${title}: downloading, once`} done={doneBytes} total={totalBytes} detail={detail} />
  );
}
