import type { ReactNode } from 'react';
import { messageOf } from '../../base/errors.ts';
import type { JobHandle } from '../bridge/use-job.ts';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { Row } from '../kit/Layout.tsx';
import { ProgressBar } from '../kit/ProgressBar.tsx';
import { Notice } from '../kit/States.tsx';
import { useAction } from '../kit/use-action.ts';
import styles from './lock.module.css';

export interface FormDialogProps {
  title: string;
  /** The verb on the button. */
  action: string;
  isDestructive?: boolean;
  canSubmit?: boolean;
  /** If the work is a job, its progress is shown and Cancel stops it. */
  job?: JobHandle;
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** A dialog with one thing to do, which stays open while that runs and shows why it failed. */
export function FormDialog(props: FormDialogProps): ReactNode {
  const { title, action, isDestructive, canSubmit = true, job, onSubmit, onClose, children } = props;
  const { isBusy, error, run } = useAction(onSubmit);
  const cancel = (): void => (isBusy ? job?.cancel() : onClose());
  return (
    <Dialog title={title} onClose={cancel}>
      <form className={styles.form} onSubmit={run}>
        {children}
        {job?.isRunning && <ProgressBar label="Getting ready" done={0} total={null} {...job.progress} />}
        {error !== null && <Notice tone="danger">{messageOf(error)}</Notice>}
        <Row className={styles.actions}>
          <Button disabled={isBusy && !job?.isRunning} onClick={cancel}>
            Cancel
          </Button>
          <Button
            type="submit"
            variant={isDestructive ? 'danger' : 'primary'}
            disabled={isBusy || !canSubmit}
          >
            {action}
          </Button>
        </Row>
      </form>
    </Dialog>
  );
}
