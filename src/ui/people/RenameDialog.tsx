import { type FormEvent, type ReactNode, useId, useState } from 'react';
import { messageOf } from '../../base/errors.ts';
import type { NameKind } from '../../diary/facts.ts';
import type { Facet } from '../../engine/contract.ts';
import { fold } from '../filters/match-names.ts';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { TextField } from '../kit/Fields.tsx';
import { formatCount } from '../kit/format.ts';
import { editName } from './edit-name.ts';

interface RenameDialogProps {
  kind: NameKind;
  name: string;
  others: Facet[];
  onClose: () => void;
}

export function RenameDialog({ kind, name, others, onClose }: RenameDialogProps): ReactNode {
  const formId = useId();
  const [typed, setTyped] = useState(name);
  const [error, setError] = useState<string | null>(null);
  const wanted = fold(typed.trim());
  const namesake = others.find((other) => fold(other.name) === wanted);
  const renamedTo = namesake?.name ?? typed.trim();

  function submit(event: FormEvent): void {
    event.preventDefault();
    const message = namesake
      ? `Merged “${name}” into “${renamedTo}”.`
      : `Renamed “${name}” to “${renamedTo}”.`;
    editName({ kind, name, renamedTo }, message).then(onClose, (problem: unknown) =>
      setError(messageOf(problem)),
    );
  }

  const action = (
    <Button type="submit" form={formId} variant="primary">
      {namesake ? 'Merge' : 'Rename'}
    </Button>
  );
  return (
    <Dialog title={`Rename this ${kind}`} onClose={onClose} actions={action}>
      <form id={formId} onSubmit={submit}>
        <TextField
          label="Name"
          data-autofocus
          value={typed}
          error={error}
          hint={
            namesake
              ? `There is already a ${kind} of that name, in ${formatCount(namesake.count)}. The two become one.`
              : 'The words in your entries stay as you wrote them.'
          }
          onFocus={({ target }) => target.select()}
          onChange={(text) => {
            setTyped(text);
            setError(null);
          }}
        />
      </form>
    </Dialog>
  );
}
