import type { ComponentProps, ReactNode } from 'react';
import { Dialog } from '../kit/Dialog.tsx';
import { FactForm } from './FactForm.tsx';

type FactDialogProps = ComponentProps<typeof FactForm> & { title: string; onClose: () => void };

export function FactDialog({ title, onClose, onSubmit, ...form }: FactDialogProps): ReactNode {
  return (
    <Dialog title={title} width="wide" onClose={onClose}>
      <FactForm {...form} onSubmit={(fact) => onSubmit(fact).then(onClose)} />
    </Dialog>
  );
}
