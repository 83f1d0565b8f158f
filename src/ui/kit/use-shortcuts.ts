import { useEffect, useEffectEvent } from 'react';

const TAKES_KEYS =
  'input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable], dialog, [role=dialog], [role=menu], [role=listbox]';

/** Whether a key press is free to be a shortcut: unmodified, and not meant for a field or a dialog. */
export function isShortcut(event: KeyboardEvent): boolean {
  // Windows reports AltGr, which some layouts need for brackets and slashes, as Control and Alt.
  const isModified = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState('AltGraph');
  if (isModified || event.defaultPrevented || event.isComposing) return false;
  return !(event.target instanceof Element && event.target.closest(TAKES_KEYS));
}

/** Single-key shortcuts, by `KeyboardEvent.key`, for as long as the component is mounted. */
export function useShortcuts(actions: Record<string, (() => unknown) | undefined>): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const action = actions[event.key];
    if (!action || !isShortcut(event)) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}
