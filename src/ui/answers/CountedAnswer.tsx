import { Undo2, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { CountAnswer } from '../../engine/contract.ts';
import { useViewState } from '../bridge/view-state.ts';
import { Button, IconButton } from '../kit/Button.tsx';
import { formatCount, formatWhen } from '../kit/format.ts';
import { Hint } from '../kit/Layout.tsx';
import styles from './answers.module.css';
import { Quote } from './Quote.tsx';

const FIRST_SHOWN = 4;
const NONE_STRUCK = { query: '', ids: [] as string[] };

export function CountedAnswer({ answer, query }: { answer: CountAnswer; query: string }): ReactNode {
  // Kept with the page's history, so that reading a counted entry and coming back loses nothing.
  const [saved, save] = useViewState('struck', NONE_STRUCK);
  const [showsAll, setShowsAll] = useState(false);
  const { citations } = answer;
  const struck = saved.query === query ? saved.ids : [];
  const count = citations.filter(({ memoryId }) => !struck.includes(memoryId)).length;

  function toggle(id: string): void {
    save({ query, ids: struck.includes(id) ? struck.filter((other) => other !== id) : [...struck, id] });
  }

  return (
    <>
      <p className={styles.headline} aria-live="polite">
        {count === 0 ? 'None left to count' : `At least ${count === 1 ? 'once' : formatCount(count, 'time')}`}
      </p>
      <Hint>Counted from these entries. Strike out any that should not count.</Hint>
      <ul className={styles.quotes}>
        {citations.slice(0, showsAll ? undefined : FIRST_SHOWN).map((citation) => {
          const isStruck = struck.includes(citation.memoryId);
          return (
            <li key={citation.memoryId} className={isStruck ? styles.struck : undefined}>
              <Quote citation={citation} />
              <IconButton
                size="small"
                icon={isStruck ? Undo2 : X}
                label={`${isStruck ? 'Count' : 'Strike out'} ${formatWhen(citation.when)}`}
                onClick={() => toggle(citation.memoryId)}
              />
            </li>
          );
        })}
      </ul>
      {citations.length > FIRST_SHOWN && (
        <Button
          variant="quiet"
          size="small"
          className={styles.more}
          aria-expanded={showsAll}
          onClick={() => setShowsAll(!showsAll)}
        >
          {showsAll ? 'Show fewer' : `Show all ${citations.length}`}
        </Button>
      )}
    </>
  );
}
