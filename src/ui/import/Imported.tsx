import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { ImportOutcome } from '../../engine/contract.ts';
import { buttonClass } from '../kit/Button.tsx';
import { formatCount } from '../kit/format.ts';
import { Card, Hint, Row } from '../kit/Layout.tsx';
import { RemarkList } from './RemarkList.tsx';
import { UndoButton } from './UndoButton.tsx';

export function Imported({ outcome, onUndone }: { outcome: ImportOutcome; onUndone: () => void }): ReactNode {
  const { importId, added, changed, damaged } = outcome;
  return (
    <Card role="status">
      <h2>
        Imported {formatCount(added)}
        {changed > 0 && `, and updated ${formatCount(changed)}`}
      </h2>
      <Hint>You can find them by their words now. Finding them by meaning follows as they are indexed.</Hint>
      <RemarkList
        remarks={damaged}
        summary={(count) => `${formatCount(count, 'damaged attachment')} left out`}
      />
      <Row>
        <Link to="/" className={buttonClass({ variant: 'primary' })}>
          Search your diary
        </Link>
        <Link to="/timeline" className={buttonClass()}>
          Read from the latest
        </Link>
        {importId && (
          <UndoButton importId={importId} onUndone={onUndone}>
            Undo this import
          </UndoButton>
        )}
      </Row>
    </Card>
  );
}
