import type { ReactNode } from 'react';
import type { PastImport } from '../../engine/contract.ts';
import { useEngineCall } from '../bridge/queries.ts';
import { formatCount, formatInstant, formatNumber } from '../kit/format.ts';
import { Hint, Section } from '../kit/Layout.tsx';
import { Failed } from '../kit/States.tsx';
import styles from './Import.module.css';
import { UndoButton } from './UndoButton.tsx';

export function PastImports({ onUndone }: { onUndone: () => void }): ReactNode {
  const { data, error } = useEngineCall('imports', 'list', [], { topics: ['imports'] });
  if (error) return <Failed title="Past imports could not be listed" error={error} />;
  if (!data?.length) return null;
  return (
    <Section title="Past imports">
      <ul className={styles.past}>
        {data.map((past) => (
          <li key={past.id}>
            <div>
              <bdi>{past.name}</bdi>
              <Hint>{[formatInstant(past.startedAt), ...past.formats, resultOf(past)].join(' · ')}</Hint>
              {past.state === 'interrupted' && (
                <p className={styles.interrupted}>Choose the same files again to finish it, or undo it.</p>
              )}
              {past.state === 'partly-undone' && (
                <p className={styles.interrupted}>Undo it again to finish.</p>
              )}
            </div>
            {past.state !== 'running' && (
              <UndoButton
                importId={past.id}
                onUndone={onUndone}
                size="small"
                aria-label={`Undo ${past.name}`}
              >
                Undo
              </UndoButton>
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}

function resultOf({ state, added, changed }: PastImport): string {
  if (state === 'partly-undone') return 'partly undone';
  if (state !== 'finished') return state === 'running' ? 'still running' : 'interrupted';
  return changed > 0 ? `${formatCount(added)} added, ${formatNumber(changed)} updated` : formatCount(added);
}
