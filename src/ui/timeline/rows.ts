import type { CardSection } from '../../engine/contract.ts';

export interface PlacedSection extends CardSection {
  /** Its heading's row. */
  firstRow: number;
  firstCard: number;
  firstEntry: number;
}

export interface YearOfSections {
  /** Null for the undated entries. */
  year: string | null;
  sections: PlacedSection[];
}

/** The timeline as rows: each section is a heading and then its cards. On the photo wall a card is a row of photos, and an entry one photo. */
export interface Rows {
  sections: PlacedSection[];
  years: YearOfSections[];
  count: number;
  cardCount: number;
  entryCount: number;
}

/**
 * Browsers cut an element off at some millions of pixels, and sooner on a dense or zoomed screen. So the page
 * holds a stretch of this many rows, which moves along as the reader nears either end of it.
 */
export const STRETCH_ROWS = 10_000;
const EDGE_ROWS = 1000;

// These follow CardRow.module.css.
export const HEADING_REM = 3.5;
const LINE_REM = 1.6;
const BESIDE_LINES_REM = 3.45;
const MARGIN_REM = 3.5;
const MOST_LINES = 3;
/** The mean of Literata. A text that runs over ends in an ellipsis. */
const LETTER_REM = 0.49;

/** How many lines a card's text gets in a list of some width. */
export function linesFor(textWidth: number, listRem: number): number {
  const lines = Math.ceil((textWidth * LETTER_REM) / (listRem - MARGIN_REM));
  return Math.max(1, Math.min(MOST_LINES, lines));
}

export const cardRem = (lines: number): number => BESIDE_LINES_REM + lines * LINE_REM;

export function layOut(sections: readonly CardSection[]): Rows {
  const rows: Rows = { sections: [], years: [], count: 0, cardCount: 0, entryCount: 0 };
  for (const section of sections) {
    const placed = {
      ...section,
      firstRow: rows.count,
      firstCard: rows.cardCount,
      firstEntry: rows.entryCount,
    };
    const year = section.month?.slice(0, 4) ?? null;
    if (rows.years.at(-1)?.year !== year) rows.years.push({ year, sections: [] });
    rows.years.at(-1)?.sections.push(placed);
    rows.sections.push(placed);
    rows.count += section.cardCount + 1;
    rows.cardCount += section.cardCount;
    rows.entryCount += section.entryCount;
  }
  return rows;
}

/** The position in `rows.sections` of the section that holds a row. */
export function sectionIndexAt({ sections }: Rows, row: number): number {
  let [low, high] = [0, sections.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((sections[middle]?.firstRow ?? 0) <= row) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The position among all cards of the one in a row, or null for a heading. */
export function cardAt(rows: Rows, row: number): number | null {
  const section = rows.sections[sectionIndexAt(rows, row)];
  return section && row > section.firstRow ? section.firstCard + row - section.firstRow - 1 : null;
}

/** How far each row lies below the first of all, in rem, and then the end of the last. */
export function offsetsOf(rows: Rows, rowRem: (position: number) => number): Float64Array {
  const offsets = new Float64Array(rows.count + 1);
  let offset = 0;
  for (const { firstRow, firstCard, cardCount } of rows.sections) {
    for (let card = -1; card < cardCount; card++) {
      offset += card < 0 ? HEADING_REM : rowRem(firstCard + card);
      offsets[firstRow + card + 2] = offset;
    }
  }
  return offsets;
}

export function clampStretch(rows: Rows, start: number): number {
  return Math.max(0, Math.min(start, rows.count - STRETCH_ROWS));
}

/** Where the stretch must start to show a row: where it does now, unless the row is near or past its ends. */
export function stretchFor(rows: Rows, start: number, row: number): number {
  const isWellInside = row >= start + EDGE_ROWS && row < start + STRETCH_ROWS - EDGE_ROWS;
  return isWellInside ? start : clampStretch(rows, row - STRETCH_ROWS / 2);
}
