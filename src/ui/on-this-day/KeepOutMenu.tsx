import { CalendarRange, EyeOff, FileText, User } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { KeptOut } from '../../diary/catalogue.ts';
import type { LoadedCard } from '../../engine/contract.ts';
import { Button, IconButton } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { Hint } from '../kit/Layout.tsx';
import { showError } from '../kit/toast.tsx';
import { keepOut } from './keep-out.ts';
import styles from './OnThisDay.module.css';
import { PeriodDialog } from './PeriodDialog.tsx';

interface KeepOutMenuProps {
  card: Pick<LoadedCard, 'ids' | 'when' | 'people'>;
  className?: string;
}

/** A button that offers to keep a memory, someone in it or its time from appearing unasked. */
export function KeepOutMenu({ card, className }: KeepOutMenuProps): ReactNode {
  const [open, setOpen] = useState<'menu' | 'period' | null>(null);
  const close = (): void => setOpen(null);

  function choose(added: Partial<KeptOut>, what: string): void {
    close();
    keepOut(added, what).catch(showError);
  }

  return (
    <>
      <IconButton
        icon={EyeOff}
        label="Keep out…"
        size="small"
        className={className}
        onClick={() => setOpen('menu')}
      />
      {open === 'menu' && (
        <Dialog title="What would you rather not see?" onClose={close}>
          <Hint>
            It will no longer appear in On this day or among related memories. It stays in your diary, and a
            search still finds it. Settings lists all that is kept out.
          </Hint>
          <div className={styles.choices}>
            <Button
              icon={FileText}
              data-autofocus
              onClick={() => choose({ entries: card.ids }, 'This entry')}
            >
              This entry
            </Button>
            <Button icon={CalendarRange} onClick={() => setOpen('period')}>
              A period…
            </Button>
            {card.people.map((name) => (
              <Button key={name} icon={User} onClick={() => choose({ people: [name] }, name)}>
                <span>
                  Entries with <bdi>{name}</bdi>
                </span>
              </Button>
            ))}
          </div>
        </Dialog>
      )}
      {open === 'period' && <PeriodDialog around={card.when} onClose={close} />}
    </>
  );
}
