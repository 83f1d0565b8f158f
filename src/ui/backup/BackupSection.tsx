import { Archive } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { BackupStatus } from '../../engine/contract.ts';
import { Button } from '../kit/Button.tsx';
import { Checkbox } from '../kit/Fields.tsx';
import { Row, Section } from '../kit/Layout.tsx';
import { Loaded } from '../kit/States.tsx';
import { useIsLockOn } from '../lock/use-lock-state.ts';
import { FolderBackups } from './FolderBackups.tsx';
import { JobBar } from './JobBar.tsx';
import { LastBackup } from './LastBackup.tsx';
import { RestoreButton } from './RestoreButton.tsx';
import { StorageSection } from './StorageSection.tsx';
import { useBackupStatus } from './use-backup-status.ts';
import { useDownloadBackup } from './use-download-backup.ts';

function BackupControls({ status }: { status: BackupStatus }): ReactNode {
  const { job, start } = useDownloadBackup();
  const [hasIndex, setHasIndex] = useState(false);
  return (
    <>
      <LastBackup status={status} />
      <Checkbox
        label="Include the search index"
        hint="A larger file, but a new device can search by meaning at once."
        checked={hasIndex}
        onChange={setHasIndex}
      />
      <JobBar job={job} />
      <Row>
        <Button variant="primary" icon={Archive} disabled={job.isRunning} onClick={() => start({ hasIndex })}>
          Back up now
        </Button>
        <RestoreButton />
      </Row>
      <FolderBackups folder={status.folder} />
    </>
  );
}

export function BackupSection(): ReactNode {
  const status = useBackupStatus();
  const privacy = useIsLockOn()
    ? 'It is encrypted with your passphrase.'
    : 'It is not encrypted while the lock is off.';
  return (
    <>
      <Section
        id="backup"
        title="Backup"
        lead={`One file with every entry, photo, earlier version and setting. ${privacy}`}
      >
        <Loaded query={status}>{(loaded) => <BackupControls status={loaded} />}</Loaded>
      </Section>
      <StorageSection
        damagedCount={status.data?.damagedCount ?? 0}
        damagedRecords={status.data?.damagedRecords ?? []}
      />
    </>
  );
}
