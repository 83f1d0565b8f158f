import { type ReactNode, useState } from 'react';
import { engine } from '../bridge/engine.ts';
import { useJob } from '../bridge/use-job.ts';
import { showToast } from '../kit/toast.tsx';
import { FormDialog } from './FormDialog.tsx';
import { SecretField, useNewPassphrase } from './PassphraseFields.tsx';
import { RecoveryKeySheet } from './RecoveryKeySheet.tsx';

export interface LockDialogProps {
  onClose: () => void;
}

const CURRENT_SECRET = 'Current passphrase or recovery key';

export function TurnOnDialog({ onClose }: LockDialogProps): ReactNode {
  const passphrase = useNewPassphrase();
  const [recoveryKey, setRecoveryKey] = useState<string | null>(null);
  const job = useJob();

  async function makeKey(): Promise<void> {
    passphrase.read();
    setRecoveryKey(await engine.lock.newRecoveryKey());
  }

  async function turnOn(key: string): Promise<void> {
    await job.run((jobId) => engine.lock.turnLockOn(jobId, passphrase.read(), key));
    showToast('The lock is on. Backups and exports made earlier are still not encrypted.');
    onClose();
  }

  if (recoveryKey === null) {
    return (
      <FormDialog title="Choose a passphrase" action="Next" onSubmit={makeKey} onClose={onClose}>
        <p>
          No one can reset it for you. Without the passphrase or the recovery key, the diary cannot be opened.
        </p>
        {passphrase.fields}
      </FormDialog>
    );
  }
  return (
    <RecoveryKeySheet
      recoveryKey={recoveryKey}
      action="Turn on the lock"
      job={job}
      onSubmit={() => turnOn(recoveryKey)}
      onClose={onClose}
    />
  );
}

export function TurnOffDialog({ onClose }: LockDialogProps): ReactNode {
  const [secret, setSecret] = useState('');
  const job = useJob();

  async function turnOff(): Promise<void> {
    await job.run((jobId) => engine.lock.turnLockOff(jobId, secret));
    showToast('The lock is off.');
    onClose();
  }

  return (
    <FormDialog
      title="Turn off the lock?"
      action="Turn off the lock"
      isDestructive
      job={job}
      onSubmit={turnOff}
      onClose={onClose}
    >
      <p>
        Anyone who can use this browser, or read its files, will be able to read your diary. Backups made
        while the lock was on still need its passphrase.
      </p>
      <SecretField label={CURRENT_SECRET} value={secret} onChange={setSecret} />
    </FormDialog>
  );
}

export function ChangePassphraseDialog({ onClose }: LockDialogProps): ReactNode {
  const [secret, setSecret] = useState('');
  const passphrase = useNewPassphrase();

  async function change(): Promise<void> {
    await engine.lock.changePassphrase(secret, passphrase.read());
    showToast('The passphrase is changed. Earlier backups keep the old one.');
    onClose();
  }

  return (
    <FormDialog title="Change the passphrase" action="Change it" onSubmit={change} onClose={onClose}>
      <SecretField label={CURRENT_SECRET} value={secret} onChange={setSecret} />
      {passphrase.fields}
    </FormDialog>
  );
}

export function NewRecoveryKeyDialog({ onClose }: LockDialogProps): ReactNode {
  const [secret, setSecret] = useState('');
  const [recoveryKey, setRecoveryKey] = useState<string | null>(null);

  async function makeKey(): Promise<void> {
    await engine.lock.unlock(secret);
    setRecoveryKey(await engine.lock.newRecoveryKey());
  }

  async function replace(key: string): Promise<void> {
    await engine.lock.changeRecoveryKey(secret, key);
    showToast('The recovery key is replaced. Earlier backups keep the old one.');
    onClose();
  }

  if (recoveryKey === null) {
    return (
      <FormDialog title="Replace the recovery key" action="Next" onSubmit={makeKey} onClose={onClose}>
        <p>The present key will stop opening this diary.</p>
        <SecretField label={CURRENT_SECRET} value={secret} onChange={setSecret} />
      </FormDialog>
    );
  }
  return (
    <RecoveryKeySheet
      recoveryKey={recoveryKey}
      action="Use this key"
      onSubmit={() => replace(recoveryKey)}
      onClose={onClose}
    />
  );
}
