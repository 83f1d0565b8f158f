import { throttle } from 'es-toolkit';
import { type KeyboardEvent, type ReactNode, useEffect, useState } from 'react';
import { oneAtATime } from '../../base/locks.ts';
import { type TextPart, wordsOfPart } from '../../diary/file-text.ts';
import { engine } from '../bridge/engine.ts';
import { registerUnsaved } from '../bridge/unsaved.ts';
import { Button } from '../kit/Button.tsx';
import { inputClass } from '../kit/Fields.tsx';
import { belongsToInputMethod } from '../kit/input-method.ts';
import { showError } from '../kit/toast.tsx';
import styles from './Transcript.module.css';

const SAVE_INTERVAL_MS = 400;

interface CorrectionProps {
  fileId: string;
  position: number;
  part: TextPart;
  onEnd: () => void;
}

interface Draft {
  set(words: string): void;
  isSaved(): boolean;
  save(this: void): Promise<void>;
}

function draftOf({ fileId, position, part }: CorrectionProps): Draft {
  const inTurn = oneAtATime();
  let stored = wordsOfPart(part);
  let typed = stored;
  const save = (): Promise<void> =>
    inTurn(async () => {
      const after = typed;
      if (after !== stored) await engine.files.correct(fileId, position, { before: stored, after });
      stored = after;
    });
  const saveSoon = throttle(() => void save().catch(showError), SAVE_INTERVAL_MS);
  return {
    set(words) {
      typed = words;
      saveSoon();
    },
    isSaved: () => typed === stored,
    save,
  };
}

/** Stores the words as they are typed, and closes only once they are safe. */
export function Correction(props: CorrectionProps): ReactNode {
  const { part, onEnd } = props;
  const [draft] = useState(() => draftOf(props));
  const [words, setWords] = useState(wordsOfPart(part));

  useEffect(() => {
    const warn = (event: Event): void => {
      if (!draft.isSaved()) event.preventDefault();
    };
    const unregister = registerUnsaved(draft.save);
    addEventListener('beforeunload', warn);
    return () => {
      removeEventListener('beforeunload', warn);
      draft.save().catch(showError).finally(unregister);
    };
  }, [draft]);

  function type(next: string): void {
    setWords(next);
    draft.set(next);
  }
  const finish = (): void => void draft.save().then(onEnd, showError);
  function onKeyDown(event: KeyboardEvent): void {
    if (belongsToInputMethod(event.nativeEvent) || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    event.preventDefault();
    event.stopPropagation();
    finish();
  }

  return (
    <span className={styles.correction}>
      <textarea
        autoFocus
        dir="auto"
        autoComplete="off"
        aria-label="What was said"
        className={inputClass}
        value={words}
        onChange={({ target }) => type(target.value)}
        onKeyDown={onKeyDown}
      />
      {words !== part.text && <small dir="auto">The machine wrote: {part.text}</small>}
      <Button size="small" onClick={finish}>
        Done
      </Button>
    </span>
  );
}
