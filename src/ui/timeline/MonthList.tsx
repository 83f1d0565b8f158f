import type { ReactNode } from 'react';
import { formatCount, formatWhen } from '../kit/format.ts';
import { useShortcuts } from '../kit/use-shortcuts.ts';
import { cardAt, HEADING_REM, type PlacedSection, sectionIndexAt } from './rows.ts';
import styles from './Timeline.module.css';
import { type ScrolledRows, useTimelineScroll } from './use-timeline-scroll.ts';
import { YearScrubber } from './YearScrubber.tsx';

interface MonthListProps extends ScrolledRows {
  /** What a month's heading counts. */
  unit: 'entry' | 'photo';
  /** Fills a row that is not a heading. `position` counts those rows alone. */
  renderRow: (position: number, section: PlacedSection) => ReactNode;
  /** Stays in view beside the month. */
  action?: ReactNode;
  /** Lies over the foot of the list. */
  children?: ReactNode;
}

/** Rows under month headings, with a rail of years. Only those near the window are on the page. */
export function MonthList({ unit, renderRow, action, children, ...list }: MonthListProps): ReactNode {
  const { rows, geometry } = list;
  const { listRef } = geometry;
  const { shown, topRow, height, gapAbove, jumpTo } = useTimelineScroll(list);
  const current = sectionIndexAt(rows, topRow);
  useShortcuts({ Home: () => jumpTo(0), End: () => jumpTo(rows.count - 1) });

  return (
    <div className={styles.timeline}>
      {rows.sections.length > 1 && <YearScrubber rows={rows} current={current} onJump={jumpTo} />}
      <div className={styles.column}>
        <div
          className={styles.bar}
          style={{ blockSize: `${HEADING_REM}rem`, marginBlockEnd: `-${HEADING_REM}rem` }}
        >
          <div aria-hidden className={styles.heading}>
            <MonthHeading as="p" section={rows.sections[current]} unit={unit} />
          </div>
          {action}
        </div>
        <div ref={listRef} className={styles.list} style={{ blockSize: height, paddingBlockStart: gapAbove }}>
          {shown.map(({ row, size }) => {
            const position = cardAt(rows, row);
            const section = rows.sections[sectionIndexAt(rows, row)];
            return position === null ? (
              <div key={`heading ${row}`} className={styles.heading} style={{ blockSize: size }}>
                <MonthHeading as="h2" section={section} unit={unit} />
              </div>
            ) : (
              <div key={position} style={{ blockSize: size }}>
                {section && renderRow(position, section)}
              </div>
            );
          })}
        </div>
      </div>
      {children}
    </div>
  );
}

interface MonthHeadingProps extends Pick<MonthListProps, 'unit'> {
  as: 'h2' | 'p';
  section: PlacedSection | undefined;
}

function MonthHeading({ as: Tag, section, unit }: MonthHeadingProps): ReactNode {
  if (!section) return null;
  const { month, entryCount } = section;
  return (
    <>
      <Tag>{month?.length === 4 ? `Some time in ${formatWhen(month)}` : formatWhen(month)}</Tag>
      <span>{formatCount(entryCount, unit)}</span>
    </>
  );
}
