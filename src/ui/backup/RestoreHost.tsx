import { type ReactNode, useEffect } from 'react';
import { Deferred } from '../kit/Deferred.tsx';
import { lazyPart } from '../kit/lazy-part.ts';
import { useSlot } from '../kit/slot.ts';
import { fileToRestore } from './restoring.ts';

const RestoreDialog = lazyPart(async () => (await import('./RestoreDialog.tsx')).RestoreDialog);

const close = (): void => fileToRestore.set(null);

export function RestoreHost(): ReactNode {
  const file = useSlot(fileToRestore);
  useEffect(() => close, []);
  return <Deferred>{file && <RestoreDialog file={file} onClose={close} />}</Deferred>;
}
