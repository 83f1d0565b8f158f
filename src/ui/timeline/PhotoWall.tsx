import { type KeyboardEvent, type ReactNode, useCallback, useMemo } from 'react';
import type { PhotoMonth, Scope } from '../../engine/contract.ts';
import { useEngineCall } from '../bridge/queries.ts';
import { CATALOGUE_TOPICS } from '../filters/use-facets.ts';
import { Failed } from '../kit/States.tsx';
import { MonthList } from './MonthList.tsx';
import { PhotoTile } from './PhotoTile.tsx';
import styles from './PhotoWall.module.css';
import { layOut, type PlacedSection } from './rows.ts';
import { useGeometry } from './use-geometry.ts';
import type { Stretch } from './use-timeline-scroll.ts';

const TILE_REM = 8.5;
const FEWEST_COLUMNS = 3;
const PAGE_ROWS = 12;
/** Few, since each photo is dear to shrink, and enough for an arrow key to find a row beyond a heading. */
const OVERSCAN_ROWS = 3;

interface PhotoWallProps extends Stretch {
  scope: Scope;
  months: PhotoMonth[];
}

export function PhotoWall({ scope, months, ...stretch }: PhotoWallProps): ReactNode {
  const geometry = useGeometry();
  const { widthRem } = geometry;
  const columns = Math.max(FEWEST_COLUMNS, Math.round(widthRem / TILE_REM));
  const rows = useMemo(
    () =>
      layOut(
        months.map(({ month, count }) => ({
          month,
          cardCount: Math.ceil(count / columns),
          entryCount: count,
        })),
      ),
    [months, columns],
  );
  const rowRem = useCallback(() => widthRem / columns, [widthRem, columns]);
  return (
    <div role="group" aria-label="Photo wall" onKeyDown={moveByArrow}>
      <MonthList
        {...{ rows, rowRem, geometry, ...stretch }}
        unit="photo"
        overscan={OVERSCAN_ROWS}
        renderRow={(position, section) => (
          <PhotoRow {...{ scope, section, columns }} rowInMonth={position - section.firstCard} />
        )}
      />
    </div>
  );
}

function moveByArrow(event: KeyboardEvent): void {
  const { target, currentTarget: wall, key } = event;
  if (!(target instanceof HTMLAnchorElement) || event.altKey || event.ctrlKey || event.metaKey) return;
  const rows = Array.from(wall.querySelectorAll(`.${styles.row}`), (row) => [...row.querySelectorAll('a')]);
  const all = rows.flat();
  const row = rows.findIndex((links) => links.includes(target));
  const column = rows[row]?.indexOf(target) ?? 0;
  const nearestIn = (links: HTMLElement[] = []): HTMLElement | undefined => links[column] ?? links.at(-1);
  const targets: Record<string, HTMLElement | undefined> = {
    ArrowLeft: all[all.indexOf(target) - 1],
    ArrowRight: all[all.indexOf(target) + 1],
    ArrowUp: nearestIn(rows[row - 1]),
    ArrowDown: nearestIn(rows[row + 1]),
  };
  if (!(key in targets)) return;
  event.preventDefault();
  targets[key]?.focus();
}

interface PhotoRowProps {
  scope: Scope;
  section: PlacedSection;
  rowInMonth: number;
  columns: number;
}

function PhotoRow({ scope, section, rowInMonth, columns }: PhotoRowProps): ReactNode {
  const rowInPage = rowInMonth % PAGE_ROWS;
  const start = section.firstEntry + (rowInMonth - rowInPage) * columns;
  const end = Math.min(start + PAGE_ROWS * columns, section.firstEntry + section.entryCount);
  const page = useEngineCall('browse', 'photos', [scope, start, end], { topics: CATALOGUE_TOPICS });
  if (page.error)
    return <Failed title="These photos could not be loaded" error={page.error} onRetry={page.refetch} />;
  const count = Math.min(columns, section.entryCount - rowInMonth * columns);
  return (
    <div className={styles.row} style={{ gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))` }}>
      {Array.from({ length: count }, (_, column) => {
        const photo = page.data?.[rowInPage * columns + column];
        return photo ? (
          <PhotoTile key={column} photo={photo} />
        ) : (
          <span key={column} className={styles.tile} />
        );
      })}
    </div>
  );
}
