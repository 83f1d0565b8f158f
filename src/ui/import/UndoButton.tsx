import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { engine } from '../bridge/engine.ts';
import { Button, type ButtonProps } from '../kit/Button.tsx';
import { confirm } from '../kit/confirm.tsx';
import { showError, showToast } from '../kit/toast.tsx';
import { undoMessage } from './undo-message.ts';

interface UndoButtonProps extends Pick<ButtonProps, 'size' | 'aria-label' | 'children'> {
  importId: string;
  onUndone?: () => void;
}

export function UndoButton({ importId, onUndone, children, ...button }: UndoButtonProps): ReactNode {
  const undo = useMutation({
    mutationFn: () => engine.imports.undo(importId),
    onSuccess(outcome) {
      showToast(undoMessage('The import is undone.', outcome));
      onUndone?.();
    },
    onError: showError,
  });

  async function ask(): Promise<void> {
    const isAgreed = await confirm({
      title: 'Undo this import?',
      message:
        'The entries that it added are deleted, and those that it changed go back to what they were. Any of its entries that you have edited since go to the trash instead.',
      action: 'Undo the import',
      isDestructive: true,
    });
    if (isAgreed) undo.mutate();
  }

  return (
    <Button {...button} disabled={undo.isPending} onClick={() => void ask()}>
      {undo.isPending ? 'Undoing…' : children}
    </Button>
  );
}
