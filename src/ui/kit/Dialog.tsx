import { X } from 'lucide-react';
import { type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { IconButton } from './Button.tsx';
import { classes } from './classes.ts';
import styles from './Dialog.module.css';
import { Row } from './Layout.tsx';

interface DialogProps {
  title: string;
  onClose: () => void;
  actions?: ReactNode;
  width?: 'narrow' | 'wide';
  children?: ReactNode;
}

/** A modal that is open for as long as it is mounted. Focus starts on the child with `data-autofocus`, if any. */
export function Dialog({ title, onClose, actions, width, children }: DialogProps): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    // Closing before removal is what returns focus to the control that opened it.
    return () => dialog?.close();
  }, []);

  return (
    <dialog
      ref={ref}
      className={classes(styles.dialog, width === 'wide' && styles.wide)}
      aria-labelledby={titleId}
      onCancel={(event) => {
        // A file input inside also fires `cancel`.
        if (event.target !== event.currentTarget) return;
        event.preventDefault();
        onClose();
      }}
    >
      <div className={styles.head}>
        <h2 id={titleId}>{title}</h2>
        <IconButton icon={X} label="Close" size="small" onClick={onClose} />
      </div>
      {children}
      {actions && <Row className={styles.actions}>{actions}</Row>}
    </dialog>
  );
}
