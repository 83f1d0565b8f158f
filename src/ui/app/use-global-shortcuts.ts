import { useNavigate } from '@tanstack/react-router';
import { useEffect } from 'react';
import { moveCardFocus } from '../kit/card-focus.ts';
import { undoLatest } from '../kit/toast.tsx';
import { isShortcut, useShortcuts } from '../kit/use-shortcuts.ts';
import { focusSearchBox } from '../search/SearchBox.tsx';
import { DESTINATIONS } from './destinations.ts';

/** G, then a destination's letter. */
function useGoToKeys(): void {
  const navigate = useNavigate();
  useEffect(() => {
    let isAfterG = false;
    function onKeyDown(event: KeyboardEvent): void {
      const isFree = isShortcut(event);
      const destination = isFree && isAfterG && DESTINATIONS.find(({ key }) => key === event.key);
      isAfterG = isFree && event.key === 'g';
      if (!destination) return;
      event.preventDefault();
      void navigate({ to: destination.to });
    }
    // Capturing comes before a screen's own shortcut for the same letter.
    addEventListener('keydown', onKeyDown, { capture: true });
    return () => removeEventListener('keydown', onKeyDown, { capture: true });
  }, [navigate]);
}

export function useGlobalShortcuts(showSheet: () => void): void {
  const navigate = useNavigate();
  useGoToKeys();
  useShortcuts({
    n: () => navigate({ to: '/write' }),
    '/': () => focusSearchBox() || navigate({ to: '/', state: { shouldFocusSearch: true } }),
    '?': showSheet,
    j: () => moveCardFocus(1),
    k: () => moveCardFocus(-1),
    u: undoLatest,
  });
}
