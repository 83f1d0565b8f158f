import { useNavigate } from '@tanstack/react-router';
import { FolderSync } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FolderSource } from '../../engine/contract.ts';
import { pickFolderToLink } from '../import/pick-folder.ts';
import { Button, type ButtonProps } from '../kit/Button.tsx';
import { chosenFolder } from './chosen-folder.ts';

/** Picks a folder, and shows its preview on the import screen. */
export function LinkFolderButton(props: ButtonProps): ReactNode {
  const navigate = useNavigate();
  function onPicked(source: FolderSource): void {
    chosenFolder.set(source);
    void navigate({ to: '/import', replace: location.pathname.endsWith('/import') });
  }
  return (
    <Button icon={FolderSync} onClick={() => pickFolderToLink(onPicked)} {...props}>
      Link a folder
    </Button>
  );
}
