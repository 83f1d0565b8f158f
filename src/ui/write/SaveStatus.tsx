import { Link } from '@tanstack/react-router';
import { Check, Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { messageOf } from '../../memory/errors.ts';
import { Button } from '../kit/Button.tsx';
import { Notice } from '../kit/States.tsx';
import { useSlot } from '../kit/slot.ts';
import { showError, showToast } from '../kit/toast.tsx';
import type { Draft, DraftState } from './draft.ts';
import styles from './SaveStatus.module.css';

const WORDS: Record<DraftState['status'], string> = {
  empty: '',
  saving: 'Saving…',
  saved: 'Saved',
  failed: 'Not saved',
};

export function SaveStatus({ status }: Pick<DraftState, 'status'>): ReactNode {
  // Announcing every save would talk over the writer; a failure has its own alert.
  return (
    <p role="status" aria-live="off" className={styles.status} data-status={status}>
      {status === 'saved' && <Check aria-hidden />}
      {WORDS[status]}
    </p>
  );
}

export function SaveProblems({ draft }: { draft: Draft }): ReactNode {
  const { memory, status, error, copyOf } = useSlot(draft.state);

  function copy(): void {
    const text = [memory.title, memory.text].filter(Boolean).join('\n\n');
    navigator.clipboard.writeText(text).then(() => showToast('Copied your text.'), showError);
  }

  if (status === 'failed') {
    const actions = (
      <>
        <Button size="small" icon={Copy} onClick={copy}>
          Copy the text
        </Button>
        <Button size="small" onClick={() => void draft.flush()}>
          Try again
        </Button>
      </>
    );
    return (
      <Notice tone="danger" title="Your latest changes are only on this screen" actions={actions}>
        {messageOf(error)}
      </Notice>
    );
  }
  return (
    copyOf !== null && (
      <Notice tone="warning" title="Both versions are kept">
        This entry was changed somewhere else while you wrote, so yours is now an entry of its own.{' '}
        <Link to="/entry/$id" params={{ id: copyOf }}>
          See the other one
        </Link>
      </Notice>
    )
  );
}
