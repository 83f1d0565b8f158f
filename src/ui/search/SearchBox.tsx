import { useLocation } from '@tanstack/react-router';
import { Search, X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect } from 'react';
import { queryProblem } from '../../diary/query-limit.ts';
import { IconButton } from '../kit/Button.tsx';
import { moveCardFocus } from '../kit/card-focus.ts';
import { belongsToInputMethod } from '../kit/input-method.ts';
import styles from './SearchBox.module.css';

declare module '@tanstack/react-router' {
  interface HistoryState {
    shouldFocusSearch?: boolean;
  }
}

const INPUT_ID = 'search-box';
const PROBLEM_ID = 'search-box-problem';

/** Returns false if the search box is not on this screen. */
export function focusSearchBox(): boolean {
  const input = document.querySelector<HTMLInputElement>(`#${INPUT_ID}`);
  input?.focus();
  input?.select();
  return input !== null;
}

export function SearchBox({ text, onChange }: { text: string; onChange: (text: string) => void }): ReactNode {
  const shouldFocus = useLocation({ select: ({ state }) => state.shouldFocusSearch });
  useEffect(() => {
    if (shouldFocus) focusSearchBox();
  }, [shouldFocus]);

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    // While an input method is composing, these keys belong to its list of candidates.
    if (belongsToInputMethod(event.nativeEvent)) return;
    if (event.key === 'ArrowDown') moveCardFocus(1);
    else if (event.key === 'Escape' && text !== '') onChange('');
    else if (event.key === 'Escape') event.currentTarget.blur();
    else return;
    event.preventDefault();
  }

  function clear(): void {
    onChange('');
    focusSearchBox();
  }

  const problem = queryProblem(text);
  return (
    <>
      <div role="search" className={styles.box}>
        <Search aria-hidden />
        <input
          id={INPUT_ID}
          type="search"
          dir="auto"
          aria-label="Search your diary"
          placeholder="the seaside with my parents last summer"
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
          enterKeyHint="search"
          aria-invalid={problem !== null}
          aria-describedby={problem ? PROBLEM_ID : undefined}
          value={text}
          onChange={({ target }) => onChange(target.value)}
          onKeyDown={onKeyDown}
        />
        {text !== '' && <IconButton icon={X} label="Clear" onClick={clear} />}
      </div>
      {problem && (
        <p id={PROBLEM_ID} role="alert" className={styles.problem}>
          {problem}
        </p>
      )}
    </>
  );
}
