import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { ImportOutcome } from '../../engine/contract.ts';
import { buttonClass } from '../kit/Button.tsx';
import { formatCount } from '../kit/format.ts';
import { Card, Hint, Row } from '../kit/Layout.tsx';
import { RemarkList } from './RemarkList.tsx';
import { UndoButton } from './UndoButton.tsx';

interface ArrivedProps {
  headline: string;
  action?: ReactNode;
  children?: ReactNode;
}

/** The end of an import or a link. */
export function Arrived({ headline, action, children }: ArrivedProps): ReactNode {
  return (
    <Card role="status">
      <h2>{headline}</h2>
      <Hint>You can find them by their words now. Finding them by meaning follows as they are indexed.</Hint>
      {children}
      <Row>
        <Link to="/" className={buttonClass({ variant: 'primary' })}>
          Search your diary
        </Link>
        <Link to="/timeline" className={buttonClass()}>
          Read from the latest
        </Link>
        {action}
      </Row>
    </Card>
  );
}

export function Imported({ outcome, onUndone }: { outcome: ImportOutcome; onUndone: () => void }): ReactNode {
  const { importId, added, changed, damaged } = outcome;
  const updated = changed > 0 ? `, and updated ${formatCount(changed)}` : '';
  const undo = importId && (
    <UndoButton importId={importId} onUndone={onUndone}>
      Undo this import
    </UndoButton>
  );
  return (
    <Arrived headline={`Imported ${formatCount(added)}${updated}`} action={undo}>
      <RemarkList
        remarks={damaged}
        summary={(count) => `${formatCount(count, 'damaged attachment')} left out`}
      />
    </Arrived>
  );
}
