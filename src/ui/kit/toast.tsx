import { X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { hasCode, messageOf } from '../../base/errors.ts';
import { Button, IconButton } from './Button.tsx';
import { createSlot, useSlot } from './slot.ts';
import styles from './toast.module.css';

interface Toast {
  id: number;
  message: string;
  undo?: () => Promise<unknown>;
  isError?: boolean;
}

const SHOWN_MS = 5000;
const SHOWN_WITH_UNDO_MS = 15_000;
const MOST_SHOWN = 3;

const toasts = createSlot<Toast[]>([]);
let nextId = 0;

function add(toast: Omit<Toast, 'id'>): void {
  const others = toasts.get().filter(({ message, undo }) => undo || message !== toast.message);
  toasts.set([...others, { ...toast, id: nextId++ }].slice(-MOST_SHOWN));
}

function dismiss({ id }: Toast): void {
  toasts.set(toasts.get().filter((toast) => toast.id !== id));
}

function runUndo(toast: Toast): void {
  dismiss(toast);
  toast.undo?.().catch(showError);
}

export function showToast(message: string, options: Pick<Toast, 'undo'> = {}): void {
  add({ message, ...options });
}

/** Stays until dismissed. Made for `promise.catch(showError)`. */
export function showError(error: unknown): void {
  if (!hasCode(error, 'cancelled')) add({ message: messageOf(error), isError: true });
}

/** Undoes the latest step whose toast still offers it. */
export function undoLatest(): void {
  const toast = toasts.get().findLast(({ undo }) => undo);
  if (toast) runUndo(toast);
}

export function ToastHost(): ReactNode {
  // A toast may quote the diary, so none outlives the lock, which unmounts this.
  useEffect(() => () => toasts.set([]), []);
  return (
    <div className={styles.host} aria-live="polite">
      {useSlot(toasts).map((toast) => (
        <ToastView key={toast.id} toast={toast} />
      ))}
    </div>
  );
}

function ToastView({ toast }: { toast: Toast }): ReactNode {
  const [isHeld, setHeld] = useState(false);
  useEffect(() => {
    if (isHeld || toast.isError) return;
    const timer = setTimeout(() => dismiss(toast), toast.undo ? SHOWN_WITH_UNDO_MS : SHOWN_MS);
    return () => clearTimeout(timer);
  }, [toast, isHeld]);

  return (
    <div
      className={styles.toast}
      role={toast.isError ? 'alert' : undefined}
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
      onFocus={() => setHeld(true)}
      onBlur={() => setHeld(false)}
    >
      <p>{toast.message}</p>
      {toast.undo && (
        <Button size="small" onClick={() => runUndo(toast)}>
          Undo
        </Button>
      )}
      <IconButton icon={X} label="Dismiss" size="small" onClick={() => dismiss(toast)} />
    </div>
  );
}
