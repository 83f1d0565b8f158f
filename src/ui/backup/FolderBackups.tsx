import { FolderSync } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Folder, FolderStatus } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { useJob } from '../bridge/use-job.ts';
import { Button } from '../kit/Button.tsx';
import { Hint, Row, Stack } from '../kit/Layout.tsx';
import { showError } from '../kit/toast.tsx';
import { FolderNotice } from './FolderNotice.tsx';
import { JobBar } from './JobBar.tsx';

declare global {
  interface Window {
    /** Only in Chromium. */
    showDirectoryPicker?: (options: { id: string; mode: 'readwrite' }) => Promise<Folder>;
  }
}

async function pickFolder(): Promise<Folder | undefined> {
  try {
    return await window.showDirectoryPicker?.({ id: 'backups', mode: 'readwrite' });
  } catch (error) {
    if (error instanceof DOMException && error.name === 'AbortError') return undefined;
    throw error;
  }
}

export function FolderBackups({ folder }: { folder: FolderStatus | null }): ReactNode {
  const job = useJob();

  async function choose(): Promise<void> {
    const chosen = await pickFolder();
    if (!chosen) return;
    await engine.backup.setFolder(chosen);
    await job.run((jobId) => engine.backup.keepUp(jobId));
  }

  if (!window.showDirectoryPicker) {
    return (
      <Hint>
        This browser cannot back up to a folder by itself, so you will be reminded when a backup is due.
      </Hint>
    );
  }
  return (
    <Stack>
      <h3>Automatic backups</h3>
      <p>
        {folder
          ? `Backups go to the folder “${folder.handle.name}”`
          : 'Choose a folder, and a backup goes there'}{' '}
        once a day, when the diary is open and has changed. The last five are kept, and one from each of three
        earlier months.
      </p>
      {folder && <FolderNotice folder={folder} />}
      <JobBar job={job} />
      <Row>
        <Button icon={FolderSync} disabled={job.isRunning} onClick={() => void choose().catch(showError)}>
          {folder ? 'Choose another folder' : 'Choose a folder'}
        </Button>
        {folder && (
          <Button onClick={() => void engine.backup.setFolder(null).catch(showError)}>
            Stop automatic backups
          </Button>
        )}
      </Row>
    </Stack>
  );
}
