import { Link, Outlet, useRouter } from '@tanstack/react-router';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { DropTarget } from '../import/DropTarget.tsx';
import { Button } from '../kit/Button.tsx';
import { ConfirmHost } from '../kit/confirm.tsx';
import { Deferred } from '../kit/Deferred.tsx';
import { lazyPart } from '../kit/lazy-part.ts';
import { ToastHost } from '../kit/toast.tsx';
import { LockGate } from '../lock/LockGate.tsx';
import { UpdatePrompt } from '../offline/UpdatePrompt.tsx';
import { IndexingProgress } from './IndexingProgress.tsx';
import { Navigation } from './Navigation.tsx';
import styles from './Shell.module.css';
import { useTheme } from './theme.ts';
import { useGlobalShortcuts } from './use-global-shortcuts.ts';

const ShortcutsSheet = lazyPart(async () => (await import('./ShortcutsSheet.tsx')).ShortcutsSheet);

export function Shell(): ReactNode {
  return (
    <>
      <LockGate>
        <Frame />
      </LockGate>
      <UpdatePrompt />
    </>
  );
}

function Frame(): ReactNode {
  const router = useRouter();
  const main = useRef<HTMLElement>(null);
  const [isSheetOpen, setSheetOpen] = useState(false);
  useTheme();
  useGlobalShortcuts(() => setSheetOpen(true));

  useEffect(
    () =>
      router.subscribe('onRendered', ({ fromLocation, pathChanged }) => {
        // A new screen takes the focus as a new page would, unless it has placed the focus itself.
        const hasFocus = main.current?.contains(document.activeElement);
        if (fromLocation && pathChanged && !hasFocus) main.current?.focus({ preventScroll: true });
      }),
    [router],
  );

  return (
    <div className={styles.shell}>
      <header className={styles.side}>
        <Button variant="primary" className={styles.skip} onClick={() => main.current?.focus()}>
          Skip to content
        </Button>
        <Link to="/" className={styles.brand}>
          Whenabouts
        </Link>
        <Navigation onShowShortcuts={() => setSheetOpen(true)} />
        <div className={styles.indexing}>
          <IndexingProgress />
        </div>
      </header>
      <main ref={main} tabIndex={-1} className={styles.main}>
        <Outlet />
      </main>
      <DropTarget />
      <Deferred>{isSheetOpen && <ShortcutsSheet onClose={() => setSheetOpen(false)} />}</Deferred>
      <ConfirmHost />
      <ToastHost />
    </div>
  );
}
