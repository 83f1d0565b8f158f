import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Scope } from '../../engine/contract.ts';
import { useEngineCall } from '../bridge/queries.ts';
import { CATALOGUE_TOPICS } from '../filters/use-facets.ts';
import { Button } from '../kit/Button.tsx';
import { formatCount, formatWhen } from '../kit/format.ts';
import { Failed } from '../kit/States.tsx';
import { useShortcuts } from '../kit/use-shortcuts.ts';
import { CardRow } from './CardRow.tsx';
import { cardAt, type PlacedSection, type Rows, sectionIndexAt } from './rows.ts';
import { SelectionBar } from './SelectionBar.tsx';
import styles from './Timeline.module.css';
import { type Selection, useSelection } from './use-selection.ts';
import { CARD_REM, HEADING_REM, useTimelineScroll } from './use-timeline-scroll.ts';
import { YearScrubber } from './YearScrubber.tsx';

const PAGE_CARDS = 24;
/** Enough for the bar on a phone, where it wraps. */
const SELECTION_BAR_REM = 7;

interface TimelineProps {
  scope: Scope;
  rows: Rows;
  /** The first row that the page holds; see `STRETCH_ROWS`. */
  stretch: number;
  onStretchChange: (row: number) => void;
}

export function Timeline({ scope, rows, stretch, onStretchChange }: TimelineProps): ReactNode {
  const selection = useSelection(scope);
  const isSelecting = selection.ids !== null;
  const { listRef, shown, topRow, height, gapAbove, jumpTo } = useTimelineScroll(
    rows,
    stretch,
    onStretchChange,
    isSelecting ? SELECTION_BAR_REM : 0,
  );
  const current = sectionIndexAt(rows, topRow);
  const toggleSelecting = isSelecting ? selection.stop : selection.start;
  useShortcuts({ s: toggleSelecting, Home: () => jumpTo(0), End: () => jumpTo(rows.count - 1) });

  return (
    <div className={styles.timeline}>
      {rows.sections.length > 1 && <YearScrubber rows={rows} current={current} onJump={jumpTo} />}
      <div className={styles.column}>
        <div
          className={styles.bar}
          style={{ blockSize: `${HEADING_REM}rem`, marginBlockEnd: `-${HEADING_REM}rem` }}
        >
          <div aria-hidden className={styles.heading}>
            <MonthHeading as="p" section={rows.sections[current]} />
          </div>
          <Button
            variant="quiet"
            size="small"
            icon={ListChecks}
            aria-keyshortcuts="s"
            onClick={toggleSelecting}
          >
            {isSelecting ? 'Done' : 'Select'}
          </Button>
        </div>
        <div ref={listRef} className={styles.list} style={{ blockSize: height, paddingBlockStart: gapAbove }}>
          {shown.map((row) => {
            const position = cardAt(rows, row);
            return position === null ? (
              <div
                key={`heading ${row}`}
                className={styles.heading}
                style={{ blockSize: `${HEADING_REM}rem` }}
              >
                <MonthHeading as="h2" section={rows.sections[sectionIndexAt(rows, row)]} />
              </div>
            ) : (
              <div key={position} style={{ blockSize: `${CARD_REM}rem` }}>
                <LoadingRow scope={scope} position={position} selection={selection} />
              </div>
            );
          })}
        </div>
      </div>
      {isSelecting && <SelectionBar selection={selection} total={rows.entryCount} />}
    </div>
  );
}

function MonthHeading({
  as: Tag,
  section,
}: {
  as: 'h2' | 'p';
  section: PlacedSection | undefined;
}): ReactNode {
  if (!section) return null;
  const { month, entryCount } = section;
  return (
    <>
      <Tag>{month?.length === 4 ? `Some time in ${formatWhen(month)}` : formatWhen(month)}</Tag>
      <span>{formatCount(entryCount)}</span>
    </>
  );
}

interface LoadingRowProps {
  scope: Scope;
  position: number;
  selection: Selection;
}

function LoadingRow({ scope, position, selection }: LoadingRowProps): ReactNode {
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
  return <CardRow card={card} choice={choice ?? undefined} />;
}
