import type { ReactNode } from 'react';
import { hasAttachment } from '../../diary/attached.ts';
import type { Attachment, Memory } from '../../diary/memory.ts';
import { Button } from '../kit/Button.tsx';
import { confirm } from '../kit/confirm.tsx';
import { Hint, Row } from '../kit/Layout.tsx';
import { useSlot } from '../kit/slot.ts';
import { showError, showToast } from '../kit/toast.tsx';
import type { EditSession } from './edit-session.ts';

async function erase(session: EditSession, { id, name }: Attachment): Promise<void> {
  const isAgreed = await confirm({
    title: `Erase ${name} for good?`,
    message: 'It is taken out of every earlier version of this entry. This cannot be undone.',
    action: 'Erase for good',
    isDestructive: true,
  });
  if (!isAgreed) return;
  await session.save();
  await session.diary.eraseAttachment(session.state.get().memory.id, id);
  showToast(`Erased ${name}.`);
}

/** The files that only earlier versions have, each with a way to erase it. */
export function RemovedFiles({ session, versions }: { session: EditSession; versions: Memory[] }): ReactNode {
  const { memory } = useSlot(session.state);
  const all = new Map(versions.flatMap(({ attachments }) => attachments).map((file) => [file.id, file]));
  const removed = [...all.values()].filter(({ id }) => !hasAttachment(memory, id));
  if (removed.length === 0) return null;
  return (
    <Row role="group" aria-label="Removed files">
      <Hint>Removed, but kept in earlier versions:</Hint>
      {removed.map((file) => (
        <Button key={file.id} size="small" onClick={() => void erase(session, file).catch(showError)}>
          <span>
            Erase <bdi>{file.name}</bdi>
          </span>
        </Button>
      ))}
    </Row>
  );
}
