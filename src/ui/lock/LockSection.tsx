import { LockKeyhole } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { engine } from '../bridge/engine.ts';
import { useSettings } from '../bridge/use-settings.ts';
import { Button } from '../kit/Button.tsx';
import { SelectField } from '../kit/Fields.tsx';
import { Hint, Row, Section } from '../kit/Layout.tsx';
import { showError } from '../kit/toast.tsx';
import { ChangePassphraseDialog, NewRecoveryKeyDialog, TurnOffDialog, TurnOnDialog } from './LockDialogs.tsx';
import styles from './lock.module.css';
import { useIsLockOn } from './use-lock-state.ts';

const DIALOGS = {
  on: TurnOnDialog,
  off: TurnOffDialog,
  passphrase: ChangePassphraseDialog,
  recovery: NewRecoveryKeyDialog,
};

const IDLE_OPTIONS = [
  { value: '1', label: 'After 1 minute' },
  { value: '5', label: 'After 5 minutes' },
  { value: '15', label: 'After 15 minutes' },
  { value: '60', label: 'After 1 hour' },
  { value: '0', label: 'Never' },
];

function IdleField(): ReactNode {
  const { settings, update } = useSettings();
  return (
    <SelectField
      label="Lock when idle"
      className={styles.idle}
      options={IDLE_OPTIONS}
      value={String(settings.idleLockMinutes)}
      onChange={(minutes) => void update({ idleLockMinutes: Number(minutes) }).catch(showError)}
    />
  );
}

export function LockSection(): ReactNode {
  const isOn = useIsLockOn();
  const [shown, show] = useState<keyof typeof DIALOGS | null>(null);
  const ShownDialog = shown && DIALOGS[shown];
  const lead = isOn
    ? 'The lock is on. Your entries, photos, drafts, search index and backups are encrypted.'
    : 'The lock is off. Anyone who can use this browser, or read its files, can read your diary.';

  return (
    <Section id="lock" title="Lock" lead={lead}>
      {isOn ? (
        <>
          <Row>
            <Button
              variant="primary"
              icon={LockKeyhole}
              onClick={() => void engine.lock.lock().catch(showError)}
            >
              Lock now
            </Button>
            <Button onClick={() => show('passphrase')}>Change the passphrase</Button>
            <Button onClick={() => show('recovery')}>Replace the recovery key</Button>
            <Button onClick={() => show('off')}>Turn off the lock</Button>
          </Row>
          <IdleField />
          <Hint>It also locks when its last tab is closed or reloaded.</Hint>
        </>
      ) : (
        <>
          <Row>
            <Button icon={LockKeyhole} onClick={() => show('on')}>
              Set a passphrase
            </Button>
          </Row>
          <Hint>
            It is best set before you import or write: a disk can keep traces of what was stored unencrypted.
          </Hint>
        </>
      )}
      {ShownDialog && <ShownDialog onClose={() => show(null)} />}
    </Section>
  );
}
