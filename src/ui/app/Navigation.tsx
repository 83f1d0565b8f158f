import { Link } from '@tanstack/react-router';
import { Ellipsis, Keyboard, Lock, PenLine } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { engine } from '../bridge/engine.ts';
import { classes } from '../kit/classes.ts';
import { Dialog } from '../kit/Dialog.tsx';
import { showError } from '../kit/toast.tsx';
import { useShortcuts } from '../kit/use-shortcuts.ts';
import { useIsLockOn } from '../lock/use-lock-state.ts';
import { DESTINATIONS, type Destination } from './destinations.ts';
import styles from './Navigation.module.css';

function Links({ group, onFollow }: { group: Destination['group']; onFollow?: () => void }): ReactNode {
  return DESTINATIONS.filter((destination) => destination.group === group).map(
    ({ to, label, icon: Icon }) => (
      <Link key={to} to={to} className={styles.item} onClick={onFollow}>
        <Icon aria-hidden />
        {label}
      </Link>
    ),
  );
}

function lock(): void {
  engine.lock.lock().catch(showError);
}

/** A side bar where there is room, and a tab bar on a phone. */
export function Navigation({ onShowShortcuts }: { onShowShortcuts: () => void }): ReactNode {
  const [isMoreOpen, setMoreOpen] = useState(false);
  const closeMore = (): void => setMoreOpen(false);
  const isLockOn = useIsLockOn();
  useShortcuts({ L: isLockOn ? lock : undefined });
  const lockItem = isLockOn && (
    <button type="button" className={styles.item} onClick={lock}>
      <Lock aria-hidden />
      Lock
    </button>
  );

  return (
    <>
      <nav aria-label="Main" className={styles.navigation}>
        <Link to="/write" className={classes(styles.item, styles.write)} aria-keyshortcuts="n">
          <PenLine aria-hidden />
          Write
        </Link>
        <Links group="tab" />
        <div className={styles.group}>
          <Links group="browse" />
        </div>
        <div className={classes(styles.group, styles.manage)}>
          <Links group="manage" />
          <button type="button" className={styles.item} onClick={onShowShortcuts}>
            <Keyboard aria-hidden />
            Shortcuts
          </button>
          {lockItem}
        </div>
        <button type="button" className={classes(styles.item, styles.more)} onClick={() => setMoreOpen(true)}>
          <Ellipsis aria-hidden />
          More
        </button>
      </nav>
      {isMoreOpen && (
        <Dialog title="More" onClose={closeMore}>
          <div className={styles.sheet}>
            <Links group="browse" onFollow={closeMore} />
            <Links group="manage" onFollow={closeMore} />
            {lockItem}
          </div>
        </Dialog>
      )}
    </>
  );
}
