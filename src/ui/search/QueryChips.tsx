import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Chip as QueryChip } from '../../engine/contract.ts';
import { Button } from '../kit/Button.tsx';
import { Chip } from '../kit/Chip.tsx';
import { Row } from '../kit/Layout.tsx';

const KIND_NAMES: Record<QueryChip['kind'], string> = {
  when: 'When',
  where: 'Where',
  who: 'Who',
  order: 'Order',
  phrase: 'Exactly',
  without: 'Without',
  tag: 'Tag',
  spelling: 'Spelling',
  fact: 'Taught',
};

interface QueryChipsProps {
  chips: QueryChip[];
  dismissed: string[];
  onChange: (dismissed: string[]) => void;
}

/** What was understood in the query. Removing a chip reads the query without it. */
export function QueryChips({ chips, dismissed, onChange }: QueryChipsProps): ReactNode {
  if (chips.length === 0 && dismissed.length === 0) return null;
  return (
    <Row role="group" aria-label="Understood in your search">
      {chips.map(({ id, kind, axis, label }) => (
        <Chip
          key={id}
          axis={axis}
          kind={KIND_NAMES[kind]}
          label={label}
          onRemove={() => onChange([...dismissed, id])}
        />
      ))}
      {dismissed.length > 0 && (
        <Button variant="quiet" size="small" icon={Undo2} onClick={() => onChange([])}>
          Put back
        </Button>
      )}
    </Row>
  );
}
