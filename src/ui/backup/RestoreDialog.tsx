import { type ReactNode, useEffect, useState } from 'react';
import { DiaryError, hasCode, messageOf } from '../../base/errors.ts';
import type { BackupPreview, RestoreReport } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { useJob } from '../bridge/use-job.ts';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { formatCount, formatInstant } from '../kit/format.ts';
import { Loading, Notice } from '../kit/States.tsx';
import { FormDialog } from '../lock/FormDialog.tsx';
import { SecretField } from '../lock/PassphraseFields.tsx';
import { useIsLockOn } from '../lock/use-lock-state.ts';
import { SafariWarning } from './SafariWarning.tsx';

const TITLE = 'Restore a backup';

type Step =
  | { name: 'reading' }
  | { name: 'refused'; why: string }
  | { name: 'passphrase' }
  | { name: 'preview'; preview: BackupPreview; secret: string | null }
  | { name: 'done'; report: RestoreReport };

interface RestoreDialogProps {
  file: File;
  onClose: () => void;
}

interface StepProps extends RestoreDialogProps {
  onNext: (step: Step) => void;
}

async function stepFor(file: File, secret: string | null): Promise<Step> {
  const preview = await engine.backup.preview(file, secret);
  return preview ? { name: 'preview', preview, secret } : { name: 'passphrase' };
}

function PassphraseStep({ file, onNext, onClose }: StepProps): ReactNode {
  const [secret, setSecret] = useState('');
  return (
    <FormDialog
      title={TITLE}
      action="Open the backup"
      onSubmit={() => stepFor(file, secret).then(onNext)}
      onClose={onClose}
    >
      <p>This backup is encrypted. Enter the passphrase that the diary had when it was made.</p>
      <SecretField label="Passphrase or recovery key" value={secret} onChange={setSecret} />
    </FormDialog>
  );
}

function describe({ entryCount, trashedCount, attachmentCount, hasIndex }: BackupPreview): string {
  return new Intl.ListFormat('en-GB').format(
    [
      formatCount(entryCount),
      trashedCount > 0 && `${formatCount(trashedCount)} in the trash`,
      attachmentCount > 0 && formatCount(attachmentCount, 'photo or file', 'photos and files'),
      hasIndex && 'the search index',
    ].filter((part) => part !== false),
  );
}

function PreviewStep(props: StepProps & { preview: BackupPreview; secret: string | null }): ReactNode {
  const { file, preview, secret, onNext, onClose } = props;
  const isLockOn = useIsLockOn();
  const job = useJob();

  async function restore(): Promise<void> {
    try {
      onNext({ name: 'done', report: await job.run((jobId) => engine.backup.restore(jobId, file, secret)) });
    } catch (error) {
      if (hasCode(error, 'bad-input')) return onNext({ name: 'refused', why: error.message });
      const advice = 'What was restored so far is kept. Restore again to finish.';
      throw new DiaryError('storage-failed', `${messageOf(error)} ${advice}`);
    }
  }

  return (
    <FormDialog
      title={TITLE}
      action={preview.isMerge ? 'Merge into my diary' : 'Restore'}
      job={job}
      onSubmit={restore}
      onClose={onClose}
    >
      <p>
        This backup is from {formatInstant(preview.createdAt)}. It holds {describe(preview)}.
      </p>
      {preview.isMerge && (
        <p>
          Your diary already has entries. Nothing in it is deleted, and where an entry was changed on both
          sides, both are kept.
        </p>
      )}
      {preview.isEncrypted && !isLockOn && (
        <Notice tone={preview.isMerge ? 'warning' : 'info'}>
          {preview.isMerge
            ? 'This diary has no lock, so the entries will be stored unencrypted. You can set a passphrase first, in Settings.'
            : 'The restored diary will be locked with the same passphrase and recovery key.'}
        </Notice>
      )}
      <SafariWarning />
    </FormDialog>
  );
}

function Outcome({ report }: { report: RestoreReport }): ReactNode {
  const { added, updated, unchanged, conflict } = report;
  return (
    <>
      <p>
        {formatCount(added)} restored.
        {updated > 0 && ` ${formatCount(updated)} brought up to date.`}
        {unchanged > 0 && ` ${formatCount(unchanged)} already here.`}
      </p>
      {conflict > 0 && (
        <Notice>
          {formatCount(conflict)} had been changed on both sides, so both are kept. The backup’s side has the
          tag “restored conflict”.
        </Notice>
      )}
    </>
  );
}

export function RestoreDialog({ file, onClose }: RestoreDialogProps): ReactNode {
  const [step, setStep] = useState<Step>({ name: 'reading' });
  useEffect(() => {
    stepFor(file, null).then(setStep, (error: unknown) =>
      setStep({ name: 'refused', why: messageOf(error) }),
    );
  }, [file]);

  const shared = { file, onClose, onNext: setStep };
  if (step.name === 'passphrase') return <PassphraseStep {...shared} />;
  if (step.name === 'preview') return <PreviewStep {...shared} preview={step.preview} secret={step.secret} />;
  const done = (
    <Button variant="primary" data-autofocus onClick={onClose}>
      Done
    </Button>
  );
  return (
    <Dialog
      title={step.name === 'done' ? 'The backup is restored' : TITLE}
      onClose={onClose}
      actions={step.name !== 'reading' && done}
    >
      {step.name === 'reading' && <Loading>Reading the backup…</Loading>}
      {step.name === 'done' && <Outcome report={step.report} />}
      {step.name === 'refused' && (
        <Notice tone="danger" title="Nothing was restored">
          {step.why}
        </Notice>
      )}
    </Dialog>
  );
}
