import { type ReactNode, startTransition, useId, useOptimistic } from 'react';
import type { PackOffering, PackStatus } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { Checkbox } from '../kit/Fields.tsx';
import { formatBytes } from '../kit/format.ts';
import { Hint, Section } from '../kit/Layout.tsx';
import { Loaded } from '../kit/States.tsx';
import { showError } from '../kit/toast.tsx';
import { PackProgress } from './PackProgress.tsx';
import { usePackStatuses } from './use-pack-statuses.ts';

export function PacksSection(): ReactNode {
  return (
    <Section
      title="More models"
      lead="Each is downloaded only if you switch it on, and runs on this device alone."
    >
      <Loaded query={usePackStatuses()}>
        {(statuses) => (
          <>
            {statuses.reader.phase === 'failed' && (
              <PackProgress pack="reader" title="The model that answers questions" status={statuses.reader} />
            )}
            {statuses.offers.map((offer) => (
              <PackSwitch key={offer.pack} offer={offer} status={statuses[offer.pack]} />
            ))}
          </>
        )}
      </Loaded>
    </Section>
  );
}

function describeState({ isOn, phase, download, isStored }: PackStatus): string | null {
  if (!isOn || phase === 'failed' || download) return null;
  if (phase === 'loading') return 'Starting…';
  if (isStored)
    return 'It is kept on this device, and needs no connection. Switching it off frees the space.';
  return phase === 'ready'
    ? 'It could not be kept on this device, and will be downloaded at each visit.'
    : null;
}

function PackSwitch({ offer, status }: { offer: PackOffering; status: PackStatus }): ReactNode {
  const { pack, title, benefit, bytes } = offer;
  const hintId = useId();
  const { refetch } = usePackStatuses();
  // The switch moves at once, before the engine has answered.
  const [isOn, showOn] = useOptimistic(status.isOn);
  const state = describeState(status);

  function turn(wanted: boolean): void {
    startTransition(async () => {
      showOn(wanted);
      await engine.packs.setOn(pack, wanted).catch(showError);
      await refetch();
    });
  }
  return (
    <>
      <Checkbox role="switch" label={title} checked={isOn} aria-describedby={hintId} onChange={turn} />
      <Hint id={hintId}>
        {benefit} It takes {formatBytes(bytes)}.
      </Hint>
      <PackProgress pack={pack} title={title} status={status} />
      {state && <Hint role="status">{state}</Hint>}
    </>
  );
}
