import { type ReactNode, useEffect } from 'react';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';
import { createSlot, useSlot } from './slot.ts';

export interface Confirmation {
  title: string;
  message: ReactNode;
  /** The verb on the button, such as "Empty the trash". */
  action: string;
  isDestructive?: boolean;
}

const asked = createSlot<(Confirmation & { settle: (isAgreed: boolean) => void }) | null>(null);

function answer(isAgreed: boolean): void {
  asked.get()?.settle(isAgreed);
  asked.set(null);
}

/** Asks before a step that cannot be undone. */
export function confirm(confirmation: Confirmation): Promise<boolean> {
  answer(false);
  return new Promise((settle) => asked.set({ ...confirmation, settle }));
}

export function ConfirmHost(): ReactNode {
  const question = useSlot(asked);
  useEffect(() => () => answer(false), []);
  if (!question) return null;
  return (
    <Dialog
      title={question.title}
      onClose={() => answer(false)}
      actions={
        <>
          <Button data-autofocus onClick={() => answer(false)}>
            Cancel
          </Button>
          <Button variant={question.isDestructive ? 'danger' : 'primary'} onClick={() => answer(true)}>
            {question.action}
          </Button>
        </>
      }
    >
      <div>{question.message}</div>
    </Dialog>
  );
}
