import { Link } from '@tanstack/react-router';
import { Check, Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { messageOf } from '../../base/errors.ts';
import { isBlank } from '../../diary/memory.ts';
import { Button } from '../kit/Button.tsx';
import { Notice } from '../kit/States.tsx';
import { useSlot } from '../kit/slot.ts';
import { showError, showToast } from '../kit/toast.tsx';
import type { EditSession } from './edit-session.ts';
import type { EditStatus } from './edit-state.ts';
import styles from './SaveStatus.module.css';

const WORDS: Record<EditStatus, string> = {
  empty: '',
  saving: 'Saving…',
  recording: 'Recording…',
  saved: 'Saved',
  failed: 'Not saved',
};

export function SaveStatus({ status }: { status: EditStatus }): ReactNode {
  // Announcing every save would talk over the writer; a failure has its own alert.
  return (
    <p role="status" aria-live="off" className={styles.status} data-status={status}>
      {status === 'saved' && <Check aria-hidden />}
      {WORDS[status]}
    </p>
  );
}

/** A failure goes into the session's state, which is on show. */
const attempt = (work: Promise<void>): void => void work.catch(() => undefined);

export function SaveProblems({ session }: { session: EditSession }): ReactNode {
  return (
    <>
      <EntryProblem session={session} />
      <FileProblem session={session} />
      <RecordingProblem session={session} />
    </>
  );
}

function FileProblem({ session }: { session: EditSession }): ReactNode {
  const failed = useSlot(session.state).files.filter(({ error }) => error !== null);
  const [first] = failed;
  if (!first) return null;
  const isAlone = failed.length === 1;
  const actions = (
    <>
      <Button size="small" onClick={() => failed.forEach(({ file }) => session.leaveOut(file))}>
        {isAlone ? 'Leave it out' : 'Leave them out'}
      </Button>
      <Button size="small" onClick={() => attempt(session.retry())}>
        Try again
      </Button>
    </>
  );
  const title = isAlone ? `${first.file.name} was not added` : `${failed.length} files were not added`;
  return (
    <Notice tone="danger" title={title} actions={actions}>
      {messageOf(first.error)}
    </Notice>
  );
}

function RecordingProblem({ session }: { session: EditSession }): ReactNode {
  const { recording } = useSlot(session.state);
  if (!recording || recording.error === null) return null;
  const actions = !recording.isLive && (
    <>
      <Button size="small" onClick={() => attempt(session.cutRecordingShort())}>
        Keep only what is stored
      </Button>
      <Button size="small" onClick={() => attempt(session.retry())}>
        Try again
      </Button>
    </>
  );
  return (
    <Notice tone="danger" title="The latest part of your recording is not stored" actions={actions}>
      {messageOf(recording.error)}
      {recording.isLive && ' The recording goes on, and is stored as soon as it can be.'}
    </Notice>
  );
}

function EntryProblem({ session }: { session: EditSession }): ReactNode {
  const { memory, error, removal, copyOf } = useSlot(session.state);

  function copy(): void {
    const text = [memory.title, memory.text].filter(Boolean).join('\n\n');
    navigator.clipboard.writeText(text).then(() => showToast('Copied your text.'), showError);
  }

  if (error !== null || removal === 'deleted') {
    const actions = (
      <>
        <Button size="small" icon={Copy} onClick={copy}>
          Copy the text
        </Button>
        <Button size="small" onClick={() => attempt(session.keep())}>
          {error === null ? 'Keep it' : 'Try again'}
        </Button>
      </>
    );
    return error === null ? (
      <Notice tone="danger" title="This entry is only on this screen" actions={actions}>
        It was deleted for good somewhere else. Typing, or Done, puts its text back in your diary.
      </Notice>
    ) : (
      <Notice tone="danger" title="Your latest changes are only on this screen" actions={actions}>
        {messageOf(error)}
      </Notice>
    );
  }
  if (removal === 'trashed' && !isBlank(memory)) {
    return <Notice tone="warning">This entry is in the trash. Changing it brings it back.</Notice>;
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
