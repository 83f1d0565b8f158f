import { useNavigate } from '@tanstack/react-router';
import { Ban, EyeOff, Merge, Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { NameKind } from '../../diary/facts.ts';
import type { NamePage } from '../../engine/contract.ts';
import { useSettings } from '../bridge/use-settings.ts';
import { NameChooser } from '../filters/NameChooser.tsx';
import { useFacets } from '../filters/use-facets.ts';
import { Button } from '../kit/Button.tsx';
import { showError } from '../kit/toast.tsx';
import { useLeaveAfter } from '../kit/use-leave-after.ts';
import { keepOut, letIn } from '../on-this-day/keep-out.ts';
import { editName } from './edit-name.ts';
import { KINDS } from './kinds.ts';
import styles from './NameScreen.module.css';
import { RenameDialog } from './RenameDialog.tsx';

const LOOK = { variant: 'quiet', size: 'small', className: styles.action } as const;

export function NameActions({ kind, page }: { kind: NameKind; page: NamePage }): ReactNode {
  const { name } = page;
  const navigate = useNavigate();
  const leaveAfter = useLeaveAfter(() => navigate({ to: KINDS[kind].list, replace: true }));
  const [open, setOpen] = useState<'rename' | 'merge' | null>(null);
  const close = (): void => setOpen(null);
  const others = useFacets().data?.[KINDS[kind].plural].filter((other) => other.name !== name) ?? [];

  function merge(renamedTo: string): void {
    editName({ kind, name, renamedTo }, `Merged “${name}” into “${renamedTo}”.`).catch(showError);
  }

  function markAsNotAName(): void {
    leaveAfter(editName({ kind, name, renamedTo: null }, `“${name}” is no longer listed as a ${kind}.`));
  }

  return (
    <>
      <Button {...LOOK} icon={Pencil} onClick={() => setOpen('rename')}>
        Rename
      </Button>
      <Button {...LOOK} icon={Merge} disabled={others.length === 0} onClick={() => setOpen('merge')}>
        Merge
      </Button>
      <Button {...LOOK} icon={Ban} onClick={markAsNotAName}>
        Not a name
      </Button>
      {kind === 'person' && <KeepOutToggle page={page} />}
      {open === 'rename' && <RenameDialog kind={kind} name={name} others={others} onClose={close} />}
      {open === 'merge' && (
        <NameChooser
          title={`Merge into another ${kind}`}
          label={`Find a ${kind}`}
          hint={`Entries with “${name}” will be listed under the name that you choose. Their words stay as they are.`}
          facets={others}
          onChoose={merge}
          onClose={close}
        />
      )}
    </>
  );
}

function KeepOutToggle({ page: { name, formerNames } }: { page: NamePage }): ReactNode {
  const { people } = useSettings().settings.keptOut;
  const keptAs = people.filter((kept) => kept === name || formerNames.includes(kept));
  const isKeptOut = keptAs.length > 0;
  function toggle(): void {
    (isKeptOut ? letIn({ people: keptAs }, name) : keepOut({ people: [name] }, name)).catch(showError);
  }
  return (
    <Button
      {...LOOK}
      icon={EyeOff}
      title="Keep out of On this day and related memories"
      aria-pressed={isKeptOut}
      onClick={toggle}
    >
      Keep out
    </Button>
  );
}
