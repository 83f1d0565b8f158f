import { type ReactNode, useState } from 'react';
import { Button } from '../kit/Button.tsx';
import { Notice } from '../kit/States.tsx';
import { useSlot } from '../kit/slot.ts';
import styles from './offline.module.css';
import { appCopy, applyUpdate } from './service-worker.ts';

/** Offers a new version. Nothing reloads until the user agrees and every tab has saved its text. */
export function UpdatePrompt(): ReactNode {
  const { update } = useSlot(appCopy);
  const [step, setStep] = useState<'offered' | 'updating' | 'unsaved' | 'put-off'>('offered');
  if (update === null || (update === 'waiting' && step === 'put-off')) return null;

  async function accept(): Promise<void> {
    setStep('updating');
    if (!(await applyUpdate())) setStep('unsaved');
  }

  const isHeldUp = step === 'unsaved' || update === 'taken';
  const actions = (
    <>
      <Button variant="primary" size="small" disabled={step === 'updating'} onClick={() => void accept()}>
        Update now
      </Button>
      {update === 'waiting' && (
        <Button variant="quiet" size="small" onClick={() => setStep('put-off')}>
          Later
        </Button>
      )}
    </>
  );
  return (
    <div className={styles.prompt}>
      <Notice tone={isHeldUp ? 'warning' : 'info'} title="A new version is ready" actions={actions}>
        {isHeldUp
          ? 'Some text or a file, here or in another tab, could not be saved. Save or copy it, then update.'
          : 'What you are writing is saved first, then the app reloads.'}
      </Notice>
    </div>
  );
}
