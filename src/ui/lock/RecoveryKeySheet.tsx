import { Copy, Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../kit/Button.tsx';
import { download } from '../kit/download.ts';
import { Checkbox } from '../kit/Fields.tsx';
import { Row } from '../kit/Layout.tsx';
import { FormDialog, type FormDialogProps } from './FormDialog.tsx';
import styles from './lock.module.css';

interface RecoveryKeySheetProps extends Pick<FormDialogProps, 'action' | 'job' | 'onSubmit' | 'onClose'> {
  recoveryKey: string;
}

/** Shows a new key, and goes on only once the user says that it is kept. */
export function RecoveryKeySheet({ recoveryKey, ...form }: RecoveryKeySheetProps): ReactNode {
  const [isKept, setKept] = useState(false);
  const [copyLabel, setCopyLabel] = useState('Copy');

  function copy(): void {
    navigator.clipboard.writeText(recoveryKey).then(
      () => setCopyLabel('Copied'),
      () => setCopyLabel('Could not copy'),
    );
  }

  function save(): void {
    const text = `Recovery key for the Whenabouts diary at ${location.host}:\n\n${recoveryKey}\n`;
    download(new Blob([text], { type: 'text/plain' }), 'whenabouts-recovery-key.txt');
  }

  return (
    <FormDialog title="Keep your recovery key" canSubmit={isKept} {...form}>
      <p>
        This recovery key opens your diary and its backups if you forget the passphrase. It is shown only now.
        Keep it away from this device, on paper or in a password manager.
      </p>
      <div role="group" aria-label="Recovery key" className={styles.key} translate="no">
        {recoveryKey.split('-').map((group, position) => (
          <span key={position}>{group}</span>
        ))}
      </div>
      <Row>
        <Button size="small" icon={Copy} onClick={copy}>
          {copyLabel}
        </Button>
        <Button size="small" icon={Download} onClick={save}>
          Save as a file
        </Button>
      </Row>
      <Checkbox label="I have put the recovery key somewhere safe" checked={isKept} onChange={setKept} />
    </FormDialog>
  );
}
