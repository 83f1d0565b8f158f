import { ArchiveRestore } from 'lucide-react';
import type { ReactNode } from 'react';
import { FileButton } from '../kit/Button.tsx';
import { offerRestore } from './restoring.ts';

export function RestoreButton(): ReactNode {
  return (
    <FileButton
      icon={ArchiveRestore}
      accept=".zip,application/zip"
      onFiles={([file]) => file && offerRestore(file)}
    >
      Restore a backup
    </FileButton>
  );
}
