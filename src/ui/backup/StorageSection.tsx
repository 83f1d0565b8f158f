import { type ReactNode, useState } from 'react';
import type { BackupStatus } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { Button } from '../kit/Button.tsx';
import { formatBytes } from '../kit/format.ts';
import { Row, Section } from '../kit/Layout.tsx';
import { Failed, Loaded, Notice } from '../kit/States.tsx';
import { showToast } from '../kit/toast.tsx';
import { useAction } from '../kit/use-action.ts';
import { EraseDialog } from '../lock/EraseDialog.tsx';
import { DamagedRecordsNotice } from './DamagedRecordsNotice.tsx';
import { DamageNotice } from './DamageNotice.tsx';
import { askForPersistence, type StorageStatus, useStorageStatus } from './persistence.ts';
import { SafariWarning } from './SafariWarning.tsx';

async function askAgain(): Promise<void> {
  if (!(await askForPersistence()))
    showToast('The browser said no. Installing the app usually changes its mind.');
}

async function checkEntries(): Promise<void> {
  if ((await engine.backup.checkEntries()) === 0) showToast('Every entry can be read.');
}

function Space({ isPersistent, usedBytes, quotaBytes }: StorageStatus): ReactNode {
  const ask = (
    <Button size="small" onClick={() => void askAgain()}>
      Ask the browser to keep it
    </Button>
  );
  return (
    <>
      {usedBytes !== null && (
        <p>
          Space used: {formatBytes(usedBytes)}, counting the app and its search model.
          {quotaBytes !== null &&
            ` The browser allows about ${formatBytes(quotaBytes)}, if the disk has room.`}
        </p>
      )}
      {isPersistent ? (
        <p>
          Storage is persistent: the browser will not delete your diary to make room. Clearing its site data
          still would.
        </p>
      ) : (
        <Notice tone="warning" title="Storage is not persistent" actions={ask}>
          The browser has not promised to keep your diary, and may delete it if the disk runs low. Keep a
          backup.
        </Notice>
      )}
    </>
  );
}

export function StorageSection({
  damagedCount,
  damagedRecords,
}: Pick<BackupStatus, 'damagedCount' | 'damagedRecords'>): ReactNode {
  const storage = useStorageStatus();
  const check = useAction(checkEntries);
  const [isErasing, setErasing] = useState(false);
  return (
    <Section
      id="storage"
      title="Storage"
      lead={`Your diary is in this browser, under the address ${location.host}.`}
    >
      <SafariWarning />
      <Loaded query={storage}>{(status) => <Space {...status} />}</Loaded>
      {damagedCount > 0 && <DamageNotice count={damagedCount} />}
      {damagedRecords.length > 0 && <DamagedRecordsNotice collections={damagedRecords} />}
      {check.error !== null && <Failed error={check.error} />}
      <Row>
        <Button aria-busy={check.isBusy} onClick={check.run}>
          {check.isBusy ? 'Checking…' : 'Check every entry'}
        </Button>
        <Button variant="danger" onClick={() => setErasing(true)}>
          Erase everything
        </Button>
      </Row>
      {isErasing && <EraseDialog onClose={() => setErasing(false)} />}
    </Section>
  );
}
