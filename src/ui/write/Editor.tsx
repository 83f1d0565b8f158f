import { Heading, History, ImagePlus, Mic } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import type { Memory } from '../../diary/memory.ts';
import { engine } from '../bridge/engine.ts';
import { Gallery } from '../entry/Gallery.tsx';
import { StarButton } from '../entry/StarButton.tsx';
import { Button, FileButton } from '../kit/Button.tsx';
import { Hint, Row } from '../kit/Layout.tsx';
import { Failed } from '../kit/States.tsx';
import { useSlot } from '../kit/slot.ts';
import { takeSharedText } from '../offline/shared-text.ts';
import { DateHeading } from './DateHeading.tsx';
import { Details } from './Details.tsx';
import styles from './Editor.module.css';
import { createEditSession } from './edit-session.ts';
import { statusOf } from './edit-state.ts';
import { MarkdownEditor } from './MarkdownEditor.tsx';
import { NameOffers, PhotoOffers } from './Offers.tsx';
import { RecordingBar } from './recording/RecordingBar.tsx';
import { useRecorder } from './recording/use-recorder.ts';
import { SaveProblems, SaveStatus } from './SaveStatus.tsx';
import { useAttachments } from './use-attachments.ts';
import { useSafekeeping } from './use-safekeeping.ts';
import { VersionsDialog } from './VersionsDialog.tsx';

interface EditorProps {
  initial: Memory;
  onStored: (id: string) => void;
}

export function Editor({ initial, onStored }: EditorProps): ReactNode {
  const [session] = useState(() => createEditSession(initial, engine.memories));
  const state = useSlot(session.state);
  const { memory, typed, files } = state;
  const [isTitleAsked, setTitleAsked] = useState(false);
  const [areVersionsOpen, setVersionsOpen] = useState(false);
  const attachments = useAttachments(session);
  const recorder = useRecorder(session);
  const recordButton = useRef<HTMLButtonElement>(null);
  const hasTitle = isTitleAsked || memory.title !== null;
  const { finish, isFinishing } = useSafekeeping(session, { initial, onStored });

  useEffect(() => {
    void takeSharedText().then(
      (shared) => shared && session.edit({ text: shared + session.state.get().memory.text }),
    );
  }, [session]);

  function stopRecording(): void {
    session.stopRecording();
    // The button that was pressed is about to go.
    recordButton.current?.focus({ preventScroll: true });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    // Leaving would drop whatever a dialog's fields hold.
    const isInDialog = event.target instanceof Element && event.target.closest('dialog') !== null;
    if (event.key === 'Enter' && !isInDialog) finish();
    else if (event.key === 's') void session.save();
    else return;
    event.preventDefault();
  }

  return (
    <div className={styles.editor} onKeyDownCapture={onKeyDown}>
      <div className={styles.top}>
        <Row className={styles.bar}>
          <DateHeading when={memory.when} onChange={(when) => session.edit({ when })} />
          <SaveStatus status={statusOf(state)} />
          <Button variant="primary" size="small" aria-busy={isFinishing} onClick={finish}>
            Done
          </Button>
        </Row>
        {recorder.live && <RecordingBar microphone={recorder.live} onStop={stopRecording} />}
        <SaveProblems session={session} />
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
          onChange={({ target }) => session.edit({ title: target.value || null })}
        />
      )}
      <MarkdownEditor session={session} />
      <Gallery attachments={memory.attachments} onRemove={attachments.remove} />
      {files.some(({ error }) => error === null) && <Hint role="status">Storing your files…</Hint>}
      <PhotoOffers facts={attachments.facts} memory={memory} onAccept={session.edit} />
      <NameOffers memory={memory} onAccept={session.edit} />
      {recorder.isAsking && (
        <Hint role="status">Waiting for the microphone. Your browser may ask first.</Hint>
      )}
      {recorder.error !== null && <Failed title="Nothing is being recorded" error={recorder.error} />}
      <Row className={styles.tools}>
        <FileButton variant="quiet" size="small" icon={ImagePlus} multiple onFiles={attachments.add}>
          Add photos or files
        </FileButton>
        <Button
          ref={recordButton}
          variant="quiet"
          size="small"
          icon={Mic}
          aria-disabled={recorder.isBusy}
          onClick={recorder.start}
        >
          Record
        </Button>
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
        <StarButton isStarred={memory.starred} onToggle={() => session.edit({ starred: !memory.starred })} />
      </Row>
      <Details memory={memory} typed={typed} onChange={session.edit} />
      {areVersionsOpen && <VersionsDialog session={session} onClose={() => setVersionsOpen(false)} />}
    </div>
  );
}
