import { type KeyboardEvent, type PointerEvent, type ReactNode, useRef, useState } from 'react';
import { formatWhen } from '../kit/format.ts';
import type { PlacedSection, Rows } from './rows.ts';
import styles from './YearScrubber.module.css';

const MOST_LABELS = 16;
const DRAG_THRESHOLD_PX = 5;

interface YearScrubberProps {
  rows: Rows;
  /** The position in `rows.sections` of the month on show. */
  current: number;
  onJump: (row: number) => void;
}

/** Every year gets the same length of the rail. A click goes to a year, and a drag runs through its months. */
export function YearScrubber({ rows, current, onJump }: YearScrubberProps): ReactNode {
  const { sections, years } = rows;
  const pressedAtY = useRef<number | null>(null);
  const [isDragging, setDragging] = useState(false);
  const section = sections[current];
  // Not by identity: the query cache makes separate copies of a section when the diary changes.
  const isCurrent = ({ month }: PlacedSection): boolean => month === section?.month;
  const yearIndex = years.findIndex((year) => year.sections.some(isCurrent));
  const months = years[yearIndex]?.sections;
  if (!section || !months) return null;

  function jump(target: PlacedSection | undefined): void {
    if (target) onJump(target.firstRow);
  }

  function scrub({ currentTarget, clientY }: PointerEvent, isByMonth: boolean): void {
    const { top, height } = currentTarget.getBoundingClientRect();
    const place = Math.max(0, Math.min(0.9999, (clientY - top) / height)) * years.length;
    const inYear = years[Math.floor(place)]?.sections ?? [];
    jump(inYear[isByMonth ? Math.floor((place % 1) * inYear.length) : 0]);
  }

  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    pressedAtY.current = event.clientY;
    scrub(event, false);
  }

  function onPointerMove(event: PointerEvent): void {
    if (pressedAtY.current === null) return;
    if (!isDragging && Math.abs(event.clientY - pressedAtY.current) < DRAG_THRESHOLD_PX) return;
    setDragging(true);
    scrub(event, true);
  }

  function onRelease(): void {
    pressedAtY.current = null;
    setDragging(false);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const targets: Record<string, PlacedSection | undefined> = {
      ArrowUp: sections[current - 1],
      ArrowDown: sections[current + 1],
      PageUp: years[yearIndex - 1]?.sections[0] ?? sections[0],
      PageDown: years[yearIndex + 1]?.sections[0] ?? sections.at(-1),
      Home: sections[0],
      End: sections.at(-1),
    };
    if (!(event.key in targets)) return;
    event.preventDefault();
    jump(targets[event.key]);
  }

  const labelEvery = Math.ceil(years.length / MOST_LABELS);
  const share = (yearIndex + months.findIndex(isCurrent) / months.length) / years.length;
  return (
    <div
      role="slider"
      tabIndex={0}
      aria-label="Year and month"
      aria-orientation="vertical"
      aria-valuemin={1}
      aria-valuemax={sections.length}
      aria-valuenow={sections.length - current}
      aria-valuetext={formatWhen(section.month)}
      className={styles.rail}
      style={{ blockSize: `min(${years.length * 4}rem, 100dvh - 12rem)` }}
      data-dragging={isDragging || undefined}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onLostPointerCapture={onRelease}
      onKeyDown={onKeyDown}
    >
      {years.map(({ year }, index) => (
        <span key={year} className={styles.year} data-current={index === yearIndex || undefined}>
          {index % labelEvery === 0 && (year ?? '–')}
        </span>
      ))}
      <span className={styles.thumb} style={{ insetBlockStart: `${share * 100}%` }}>
        <span className={styles.bubble}>{formatWhen(section.month, 'short')}</span>
      </span>
    </div>
  );
}
