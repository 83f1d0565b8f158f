import { type ReactNode, useState } from 'react';
import { TextField } from '../kit/Fields.tsx';
import { eraseEverything } from './erase.ts';
import { FormDialog } from './FormDialog.tsx';

const WORD = 'erase';

export function EraseDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [typed, setTyped] = useState('');
  return (
    <FormDialog
      title="Erase everything?"
      action="Erase everything"
      isDestructive
      canSubmit={typed.trim().toLowerCase() === WORD}
      onSubmit={eraseEverything}
      onClose={onClose}
    >
      <p>
        Every entry, photo, earlier version and setting in this browser is deleted, with the search index and
        the lock. This cannot be undone. Backups and exports that you have saved stay where they are, but let
        one that is still downloading finish first.
      </p>
      <TextField label={`Type “${WORD}” to confirm`} data-autofocus value={typed} onChange={setTyped} />
    </FormDialog>
  );
}
