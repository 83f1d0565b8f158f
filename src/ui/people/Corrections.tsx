import type { ReactNode } from 'react';
import type { NameKind } from '../../diary/facts.ts';
import { useEngineCall } from '../bridge/queries.ts';
import { Button } from '../kit/Button.tsx';
import { formatNumber } from '../kit/format.ts';
import { Failed } from '../kit/States.tsx';
import { showError } from '../kit/toast.tsx';
import { forgetNameEdit } from './edit-name.ts';
import styles from './NameList.module.css';

/** Every rename, merge and not-a-name, so that each can be undone long after its toast has gone. */
export function Corrections({ kind }: { kind: NameKind }): ReactNode {
  const {
    data: edits = [],
    error,
    refetch,
  } = useEngineCall('browse', 'nameEdits', [kind], { topics: ['knowledge'] });
  if (error) return <Failed title="Your corrections could not be loaded" error={error} onRetry={refetch} />;
  if (edits.length === 0) return null;
  return (
    <details className={styles.corrections}>
      <summary>Your corrections ({formatNumber(edits.length)})</summary>
      <ul>
        {edits
          .toSorted((a, b) => a.name.localeCompare(b.name))
          .map((edit) => (
            <li key={edit.name}>
              <span>
                <bdi>{edit.name}</bdi> is {edit.renamedTo === null ? 'not a name' : 'shown as '}
                <bdi>{edit.renamedTo}</bdi>
              </span>
              <Button
                variant="quiet"
                size="small"
                aria-label={`Take back the change to ${edit.name}`}
                onClick={() => void forgetNameEdit(edit).catch(showError)}
              >
                Take back
              </Button>
            </li>
          ))}
      </ul>
    </details>
  );
}
