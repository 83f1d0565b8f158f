import { useNavigate } from '@tanstack/react-router';
import { Heading, History, ImagePlus } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useState } from 'react';
import type { Memory } from '../../memory/memory.ts';
import { engine } from '../bridge/engine.ts';
import { Gallery } from '../entry/Gallery.tsx';
import { StarButton } from '../entry/StarButton.tsx';
import { Button, FileButton } from '../kit/Button.tsx';
import { Hint, Row } from '../kit/Layout.tsx';
import { useSlot } from '../kit/slot.ts';
import { takeSharedText } from '../offline/shared-text.ts';
import { DateHeading } from './DateHeading.tsx';
import { Details } from './Details.tsx';
import { createDraft, isBlank } from './draft.ts';
import styles from './Editor.module.css';
import { MarkdownEditor } from './MarkdownEditor.tsx';
import { NameOffers, PhotoOffers } from './Offers.tsx';
import { SaveProblems, SaveStatus } from './SaveStatus.tsx';
import { useAttachments } from './use-attachments.ts';
import { useSafekeeping } from './use-safekeeping.ts';
import { VersionsDialog } from './VersionsDialog.tsx';

interface EditorProps {
  initial: Memory;
  onStored: (id: string) => void;
}

export function Editor({ initial, onStored }: EditorProps): ReactNode {
  const navigate = useNavigate();
  const [draft] = useState(() => createDraft(initial, (memory) => engine.memories.save(memory)));
  const { memory, status } = useSlot(draft.state);
  const [isTitleAsked, setTitleAsked] = useState(false);
  const [areVersionsOpen, setVersionsOpen] = useState(false);
  const attachments = useAttachments(draft);
  const isNew = initial.revision === 0;
  const hasTitle = isTitleAsked || memory.title !== null;
  useSafekeeping(draft, { isNew, onStored });

  useEffect(() => {
    void takeSharedText().then(
      (shared) => shared && draft.edit({ text: shared + draft.state.get().memory.text }),
    );
  }, [draft]);

  function finish(): void {
    const leave = (): Promise<void> => {
      const saved = draft.state.get().memory;
      if (isNew && isBlank(saved)) return navigate({ to: '/' });
      return navigate({ to: '/entry/$id', params: { id: saved.id }, replace: true });
    };
    // A failure is already on show, and keeps the editor open.
    draft.flush().then(leave, () => {});
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    if (event.key === 'Enter') finish();
    else if (event.key === 's') void draft.flush();
    else return;
    event.preventDefault();
  }

  return (
    <div className={styles.editor} onKeyDownCapture={onKeyDown}>
      <div className={styles.top}>
        <Row className={styles.bar}>
          <DateHeading when={memory.when} onChange={(when) => draft.edit({ when })} />
          <SaveStatus status={status} />
          <Button variant="primary" size="small" onClick={finish}>
            Done
          </Button>
        </Row>
        <SaveProblems draft={draft} />
      </div>
      {hasTitle && (
        <input
          aria-label="Title"
          placeholder="Title"
          dir="auto"
          autoComplete="off"
          autoFocus={isTitleAsked}
          className={styles.title}
          value={memory.title ?? ''}
          onFocus={() => setTitleAsked(true)}
          onChange={({ target }) => draft.edit({ title: target.value || null })}
        />
      )}
      <MarkdownEditor draft={draft} />
      <Gallery attachments={memory.attachments} onRemove={attachments.remove} />
      {attachments.isAdding && <Hint role="status">Storing your files…</Hint>}
      <PhotoOffers facts={attachments.facts} memory={memory} onAccept={draft.edit} />
      <NameOffers memory={memory} onAccept={draft.edit} />
      <Row className={styles.tools}>
        <FileButton variant="quiet" size="small" icon={ImagePlus} multiple onFiles={attachments.add}>
          Add photos or files
        </FileButton>
        {!hasTitle && (
          <Button variant="quiet" size="small" icon={Heading} onClick={() => setTitleAsked(true)}>
            Add a title
          </Button>
        )}
        <Button
          variant="quiet"
          size="small"
          icon={History}
          disabled={memory.revision === 0}
          onClick={() => setVersionsOpen(true)}
        >
          Earlier versions
        </Button>
        <StarButton isStarred={memory.starred} onToggle={() => draft.edit({ starred: !memory.starred })} />
      </Row>
      <Details memory={memory} onChange={draft.edit} />
      {areVersionsOpen && <VersionsDialog draft={draft} onClose={() => setVersionsOpen(false)} />}
    </div>
  );
}
