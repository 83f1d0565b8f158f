import { useEffect, useEffectEvent } from 'react';
import { recall, remember } from './web-storage.ts';

const TAKES_KEYS =
  'input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable], [role=dialog], [role=menu], [role=listbox]';

const SWITCH_KEY = 'whenabouts-single-keys';

/** Dictation and some keyboards send stray letters, so single keys can be turned off on a device. */
export function areSingleKeysOn(): boolean {
  return recall('localStorage', SWITCH_KEY) !== 'off';
}

export function setSingleKeys(areOn: boolean): void {
  remember('localStorage', SWITCH_KEY, areOn ? null : 'off');
}

/** Whether a key press is free to be a shortcut: unmodified, and not meant for a field or a dialog. */
export function isShortcut(event: KeyboardEvent): boolean {
  // Windows reports AltGr, which some layouts need for brackets and slashes, as Control and Alt.
  const isModified = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState('AltGraph');
  if (isModified || event.defaultPrevented || event.isComposing) return false;
  // The focus falls out of a modal when its focused button is disabled.
  if (document.querySelector('dialog[open]')) return false;
  const isForControl = event.target instanceof Element && event.target.closest(TAKES_KEYS) !== null;
  return !isForControl && areSingleKeysOn();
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
