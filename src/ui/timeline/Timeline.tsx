import { ListChecks } from 'lucide-react';
import { type ReactNode, useCallback, useMemo } from 'react';
import type { Outline, Scope } from '../../engine/contract.ts';
import { useEngineCall } from '../bridge/queries.ts';
import { CATALOGUE_TOPICS } from '../filters/use-facets.ts';
import { Button } from '../kit/Button.tsx';
import { Failed } from '../kit/States.tsx';
import { useShortcuts } from '../kit/use-shortcuts.ts';
import { CardRow } from './CardRow.tsx';
import { MonthList } from './MonthList.tsx';
import { cardRem, layOut, linesFor } from './rows.ts';
import { SelectionBar } from './SelectionBar.tsx';
import styles from './Timeline.module.css';
import { useGeometry } from './use-geometry.ts';
import { type Selection, useSelection } from './use-selection.ts';
import type { Stretch } from './use-timeline-scroll.ts';

const PAGE_CARDS = 24;
const OVERSCAN_ROWS = 8;
/** Enough for the bar on a phone, where it wraps. */
const SELECTION_BAR_REM = 7;

interface TimelineProps extends Stretch {
  scope: Scope;
  outline: Outline;
}

export function Timeline({ scope, outline: { sections, widths }, ...stretch }: TimelineProps): ReactNode {
  const selection = useSelection(scope);
  const isSelecting = selection.ids !== null;
  const toggleSelecting = isSelecting ? selection.stop : selection.start;
  useShortcuts({ s: toggleSelecting });
  const geometry = useGeometry();
  const { widthRem } = geometry;
  const rows = useMemo(() => layOut(sections), [sections]);
  const rowRem = useCallback(
    (at: number) => cardRem(linesFor(widths[at] ?? 0, widthRem)),
    [widths, widthRem],
  );

  return (
    <MonthList
      {...{ rows, rowRem, geometry, ...stretch }}
      unit="entry"
      overscan={OVERSCAN_ROWS}
      coveredRem={isSelecting ? SELECTION_BAR_REM : 0}
      renderRow={(position) => (
        <LoadingRow {...{ scope, position, selection }} lines={linesFor(widths[position] ?? 0, widthRem)} />
      )}
      action={
        <Button
          variant="quiet"
          size="small"
          icon={ListChecks}
          aria-keyshortcuts="s"
          onClick={toggleSelecting}
        >
          {isSelecting ? 'Done' : 'Select'}
        </Button>
      }
    >
      {isSelecting && <SelectionBar selection={selection} total={rows.entryCount} />}
    </MonthList>
  );
}

interface LoadingRowProps {
  scope: Scope;
  position: number;
  lines: number;
  selection: Selection;
}

function LoadingRow({ scope, position, lines, selection }: LoadingRowProps): ReactNode {
  const start = position - (position % PAGE_CARDS);
  const page = useEngineCall('browse', 'cards', [scope, start, start + PAGE_CARDS], {
    topics: CATALOGUE_TOPICS,
  });
  const card = page.data?.[position - start];
  if (page.error)
    return <Failed title="This entry could not be loaded" error={page.error} onRetry={page.refetch} />;
  if (!card) return <div className={styles.placeholder} />;
  const choice = selection.ids && {
    isSelected: selection.ids.has(card.id),
    toggle: (isRange: boolean) => selection.toggle(card, position, isRange),
  };
  return <CardRow card={card} lines={lines} choice={choice ?? undefined} />;
}
