import { Link, useCanGoBack, useNavigate, useRouter } from '@tanstack/react-router';
import { ArrowLeft, PenLine, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Memory } from '../../diary/memory.ts';
import { engine } from '../bridge/engine.ts';
import { Button, buttonClass, IconButton } from '../kit/Button.tsx';
import { formatDateOf } from '../kit/format.ts';
import { Row } from '../kit/Layout.tsx';
import { showError } from '../kit/toast.tsx';
import { useLeaveAfter } from '../kit/use-leave-after.ts';
import { useShortcuts } from '../kit/use-shortcuts.ts';
import { OpenInApp } from '../linked/NotePath.tsx';
import { KeepOutMenu } from '../on-this-day/KeepOutMenu.tsx';
import { trashEntries } from '../trash/trash.ts';
import styles from './EntryActions.module.css';
import { StarButton } from './StarButton.tsx';
import { useNames } from './use-memory.ts';

export function EntryActions({ memory }: { memory: Memory }): ReactNode {
  const { id, when, starred } = memory;
  const people = [...(useNames(id)?.people ?? [])];
  const navigate = useNavigate();
  const { history } = useRouter();
  const canGoBack = useCanGoBack();

  const toggleStar = (): void => void engine.memories.setStarred([id], !starred).catch(showError);
  const leave = (): void => (canGoBack ? history.back() : void navigate({ to: '/', replace: true }));
  const leaveAfter = useLeaveAfter(leave);
  const moveToTrash = (): void => leaveAfter(trashEntries([id]));
  const edit = { to: '/write/$id', params: { id }, state: { editedFrom: id } } as const;
  const linkedNote = memory.note?.folderId ? memory.note : null;
  useShortcuts({ e: () => navigate(edit), s: toggleStar, '#': moveToTrash });

  return (
    <Row className={styles.actions}>
      {canGoBack && (
        <Button variant="quiet" size="small" icon={ArrowLeft} className={styles.back} onClick={leave}>
          Back
        </Button>
      )}
      <span aria-hidden className={styles.date} data-date={formatDateOf(memory, 'short')} />
      <StarButton isStarred={starred} onToggle={toggleStar} />
      <KeepOutMenu card={{ ids: [id], when, people }} />
      {linkedNote ? (
        <OpenInApp note={linkedNote} className={buttonClass({ size: 'small' })} />
      ) : (
        <>
          <IconButton
            size="small"
            icon={Trash2}
            label={memory.kind === 'message' ? 'Delete this message' : 'Delete'}
            onClick={moveToTrash}
          />
          <Link {...edit} className={buttonClass({ size: 'small' })}>
            <PenLine aria-hidden />
            Edit
          </Link>
        </>
      )}
    </Row>
  );
}
