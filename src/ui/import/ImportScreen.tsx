import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { SafariWarning } from '../backup/SafariWarning.tsx';
import type { JobHandle } from '../bridge/use-job.ts';
import { Button } from '../kit/Button.tsx';
import { formatCount, formatNumber } from '../kit/format.ts';
import { Card, Screen } from '../kit/Layout.tsx';
import { ProgressBar } from '../kit/ProgressBar.tsx';
import { Failed } from '../kit/States.tsx';
import { type Slot, useSlot } from '../kit/slot.ts';
import { chosenFolder } from '../linked/chosen-folder.ts';
import { LinkedFolders } from '../linked/LinkedFolders.tsx';
import { FilePicker } from './FilePicker.tsx';
import { FormatGuide } from './FormatGuide.tsx';
import { Arrived, Imported } from './Imported.tsx';
import { droppedFiles } from './offered-files.ts';
import { PastImports } from './PastImports.tsx';
import { Preview } from './Preview.tsx';
import { useImport } from './use-import.ts';

/** Takes what another screen left for this one. */
function useHandedOver<T>(slot: Slot<T | null>, take: (value: T) => void): void {
  const waiting = useSlot(slot);
  const takeWaiting = useEffectEvent(() => {
    const value = slot.get();
    slot.set(null);
    if (value) take(value);
  });
  useEffect(() => {
    if (waiting) takeWaiting();
  }, [waiting]);
}

export function ImportScreen(): ReactNode {
  const flow = useImport();
  const { stage, job } = flow;
  useHandedOver(droppedFiles, flow.choose);
  useHandedOver(chosenFolder, flow.chooseFolder);

  const isIdle = stage.name === 'choosing' || stage.name === 'done' || stage.name === 'linked';
  return (
    <Screen
      title="Import"
      lead="Bring in what you have written elsewhere. The files are read on this device and go nowhere."
    >
      {stage.name === 'done' && <Imported outcome={stage.outcome} onUndone={flow.reset} />}
      {stage.name === 'linked' && <Arrived headline={stage.headline} />}
      {stage.name === 'choosing' && stage.error !== undefined && (
        <Failed title={`Nothing was ${stage.wasLink ? 'linked' : 'imported'}`} error={stage.error} />
      )}
      <SafariWarning />
      <FilePicker isCompact={!isIdle} isDisabled={stage.name === 'importing'} onFiles={flow.choose} />
      {(stage.name === 'reading' || stage.name === 'importing') && <Working job={job} />}
      {stage.name === 'previewing' && <Preview offer={stage.offer} flow={flow} />}
      {isIdle && <LinkedFolders />}
      {isIdle && <FormatGuide />}
      {isIdle && <PastImports onUndone={flow.reset} />}
    </Screen>
  );
}

function Working({ job }: { job: JobHandle }): ReactNode {
  const { label = 'Reading', done = 0, total = null } = job.progress ?? {};
  const soFar = done > 0 ? `${formatCount(done)} so far` : null;
  return (
    <Card>
      <ProgressBar
        label={label}
        done={done}
        total={total}
        detail={total === null ? soFar : `${formatNumber(done)} of ${formatNumber(total)}`}
        action={<Button onClick={job.cancel}>Cancel</Button>}
      />
    </Card>
  );
}
