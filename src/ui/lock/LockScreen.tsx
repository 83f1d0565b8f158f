import { LockKeyhole } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { messageOf } from '../../base/errors.ts';
import { engine } from '../bridge/engine.ts';
import { Button } from '../kit/Button.tsx';
import { TextField } from '../kit/Fields.tsx';
import { Hint, Row } from '../kit/Layout.tsx';
import { Notice } from '../kit/States.tsx';
import { useAction } from '../kit/use-action.ts';
import { EraseDialog } from './EraseDialog.tsx';
import { FormDialog } from './FormDialog.tsx';
import { GateScreen } from './GateScreen.tsx';
import styles from './lock.module.css';
import { SecretField, useNewPassphrase } from './PassphraseFields.tsx';

function RecoveryDialog({ onErase, onClose }: { onErase: () => void; onClose: () => void }): ReactNode {
  const [recoveryKey, setRecoveryKey] = useState('');
  const passphrase = useNewPassphrase();

  async function recover(): Promise<void> {
    await engine.lock.changePassphrase(recoveryKey, passphrase.read());
    await engine.lock.unlock(passphrase.read());
  }

  return (
    <FormDialog title="Use your recovery key" action="Set it and unlock" onSubmit={recover} onClose={onClose}>
      <TextField
        label="Recovery key"
        hint="Eight groups of four letters and digits, shown when the lock was turned on."
        required
        data-autofocus
        spellCheck={false}
        autoCapitalize="characters"
        value={recoveryKey}
        onChange={setRecoveryKey}
      />
      {passphrase.fields}
      <Hint>With neither the passphrase nor the key, no one can open this diary.</Hint>
      <Row>
        <Button size="small" onClick={onErase}>
          Erase it and start again
        </Button>
      </Row>
    </FormDialog>
  );
}

export function LockScreen({ hasUnsavedText }: { hasUnsavedText: boolean }): ReactNode {
  const [secret, setSecret] = useState('');
  const [shown, show] = useState<'recovery' | 'erase' | null>(null);
  const { isBusy, error, run } = useAction(() => engine.lock.unlock(secret));
  return (
    <GateScreen icon={LockKeyhole} heading="Your diary is locked">
      {hasUnsavedText && (
        <Notice tone="warning" title="Some text is not saved yet">
          Keep this tab open. The text is still here, and comes back when you unlock.
        </Notice>
      )}
      <form className={styles.form} onSubmit={run}>
        <SecretField
          label="Passphrase"
          autoFocus
          error={error ? messageOf(error) : null}
          value={secret}
          onChange={setSecret}
        />
        <Button type="submit" variant="primary" aria-busy={isBusy}>
          {isBusy ? 'Unlocking…' : 'Unlock'}
        </Button>
        <Button variant="quiet" size="small" onClick={() => show('recovery')}>
          Forgotten it?
        </Button>
      </form>
      {shown === 'recovery' && <RecoveryDialog onErase={() => show('erase')} onClose={() => show(null)} />}
      {shown === 'erase' && <EraseDialog onClose={() => show(null)} />}
    </GateScreen>
  );
}
