import { type ReactNode, useState } from 'react';
import { Button } from '../kit/Button.tsx';
import { Hint, Row, Section } from '../kit/Layout.tsx';
import { useSlot } from '../kit/slot.ts';
import { installOffer, isInstalled } from './install.ts';
import { OfflineStatus } from './OfflineStatus.tsx';
import { appCopy, applyUpdate, checkForUpdate } from './service-worker.ts';

const OUTCOMES = {
  checking: 'Checking…',
  found: 'There is a new version.',
  none: 'This is the newest version at this address.',
  unreachable: 'The server did not answer. Start it, or go online, and check again.',
  unsaved: 'Some text in another tab could not be saved. Save or copy it, then update.',
};

export function OfflineSection(): ReactNode {
  const offer = useSlot(installOffer);
  const { state, update } = useSlot(appCopy);
  const [outcome, setOutcome] = useState<keyof typeof OUTCOMES | null>(null);

  async function check(): Promise<void> {
    setOutcome('checking');
    setOutcome(await checkForUpdate());
  }

  async function updateNow(): Promise<void> {
    if (!(await applyUpdate())) setOutcome('unsaved');
  }

  return (
    <Section
      title="Offline and updates"
      lead="After one visit the app works with no server and no connection."
    >
      <OfflineStatus />
      <Row>
        {offer && (
          <Button onClick={() => void offer.prompt().then(() => installOffer.set(null))}>
            Install the app
          </Button>
        )}
        {update && <Button onClick={() => void updateNow()}>Switch to the new version</Button>}
        {!update && state === 'stored' && <Button onClick={() => void check()}>Check for updates</Button>}
        <Hint role="status">{outcome && OUTCOMES[outcome]}</Hint>
      </Row>
      {!offer && !isInstalled() && (
        <Hint>
          To give it a window of its own, choose Install, Add to Dock or Add to Home Screen in your browser’s
          menu.
        </Hint>
      )}
    </Section>
  );
}
