import { type ReactNode, useState } from 'react';
import type { OfferedPack } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { Button } from '../kit/Button.tsx';
import { formatBytes } from '../kit/format.ts';
import { Hint, Row } from '../kit/Layout.tsx';
import { showError } from '../kit/toast.tsx';
import { PackProgress } from './PackProgress.tsx';
import { usePackStatuses } from './use-pack-statuses.ts';

interface PackOfferProps {
  pack: OfferedPack;
  /** Why it is offered here. */
  reason?: string;
  /** Shows its download or its failure even if it was switched on elsewhere. */
  isFollowed?: boolean;
}

/** Offers a pack where it would help. Once that is on it shows nothing, but for the download that it started. */
export function PackOffer({ pack, reason, isFollowed = false }: PackOfferProps): ReactNode {
  const statuses = usePackStatuses().data;
  const [wasTaken, setWasTaken] = useState(false);
  const offer = statuses?.offers.find((each) => each.pack === pack);
  if (!statuses || !offer) return null;
  const { title, bytes } = offer;
  const status = statuses[pack];
  if (status.isOn)
    return (wasTaken || isFollowed) && <PackProgress pack={pack} title={title} status={status} />;

  function take(): void {
    setWasTaken(true);
    engine.packs.setOn(pack, true).catch(showError);
  }
  return (
    <Row data-offer>
      <Hint>
        {reason ?? `${title} may help.`} It takes {formatBytes(bytes)} and runs on this device.
      </Hint>
      <Button size="small" variant={isFollowed ? 'secondary' : 'quiet'} onClick={take}>
        Switch on {title}
      </Button>
    </Row>
  );
}
