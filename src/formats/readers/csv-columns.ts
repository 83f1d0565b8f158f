import { weekdaysNamed } from '../dates/names.ts';
import { parseTime } from '../dates/time-text.ts';
import { ID_COLUMN } from '../own-csv.ts';
import { roleOfName } from '../text/field-names.ts';
import { isDateCell, type Table } from '../text/table.ts';
import type { ColumnRole } from '../types.ts';

const ROWS_SAMPLED = 200;
const MOST_COLUMNS = 500;
/** A column whose cells average this many words holds something written. */
const PROSE_WORDS = 4;
/** These describe an entry and are never its text, however wordy. */
const DETAIL_NAME = /^(?:mood|weather|rating|category|status|id|uuid|url|stimmung|wetter|kategorie)$/i;

export interface Column {
  name: string;
  /** Its first cells that are not empty. */
  sample: string[];
  role: ColumnRole;
}

/** Guesses what each column is: by its name where that is known, and otherwise by what it holds. */
export function guessColumns({ header, rows }: Table): Column[] {
  const sampled = rows.slice(0, ROWS_SAMPLED);
  const width = header?.length ?? Math.min(...sampled.map(({ cells }) => Math.max(2, cells.length)));
  const columns = Array.from(
    { length: Math.min(width, MOST_COLUMNS) },
    (_, index): Column => ({
      name: header?.[index] || `Column ${index + 1}`,
      sample: sampled.flatMap(({ cells }) => cells[index] || []),
      role: 'other',
    }),
  );
  // In this app's own export the names can be believed.
  if (header?.includes(ID_COLUMN)) {
    return columns.map((column) => ({ ...column, role: namedRole(column.name) ?? 'other' }));
  }
  const has = (role: ColumnRole): boolean => columns.some((column) => column.role === role);
  const assign = (role: ColumnRole, column: Column | undefined): void => {
    if (column && !has(role)) column.role = role;
  };
  const free = (): Column[] => columns.filter(({ role }) => role === 'other');

  for (const column of columns) {
    const role = roleByName(column);
    if (role === 'text' || role === 'tags' || role === 'people') column.role = role;
    else if (role) assign(role, column);
  }
  if (!has('year') || !has('month')) {
    const dated = free().filter(({ sample }) => share(sample, isDateCell) >= 0.5);
    assign('date', dated.find(({ name }) => roleOfName(name) !== 'edited') ?? dated[0]);
    assign(
      'date',
      free().find(({ name }) => roleOfName(name) === 'date'),
    );
  }
  assign(
    'time',
    free().find(({ sample }) => header === null && share(sample, (cell) => parseTime(cell) !== null) > 0.8),
  );
  for (const column of free())
    if (isWords(column) && averageWords(column) >= PROSE_WORDS) column.role = 'text';
  assign(
    'text',
    columns.find(({ role }) => role === 'journal'),
  );
  if (!has('title'))
    assign(
      'text',
      free()
        .filter(isWords)
        .sort((a, b) => averageWords(b) - averageWords(a))[0],
    );
  return columns;
}

function namedRole(name: string): ColumnRole | null {
  const role = roleOfName(name);
  return role === 'created' || role === 'edited' || role === 'coordinates' ? null : role;
}

/** Names mislead: "Time" or "Day" may hold whole dates, "Date" only a weekday, and "Entry" a number. */
function roleByName({ name, sample }: Column): ColumnRole | null {
  const role = namedRole(name);
  if (role === null) return null;
  const dates = share(sample, isDateCell);
  if (role === 'date') return dates > 0 ? role : null;
  if (role === 'time' || role === 'day' || role === 'journal') {
    if (dates >= 0.5) return null;
  }
  if (role === 'day') return share(sample, (cell) => /^\d\d?$/.test(cell)) > 0.5 ? role : null;
  if (role === 'text') return share(sample, (cell) => /^\d+$/.test(cell)) === 1 ? null : role;
  return role === 'journal' && averageWords({ sample }) >= PROSE_WORDS ? 'text' : role;
}

function share(cells: string[], holds: (cell: string) => boolean): number {
  return cells.filter(holds).length / Math.max(1, cells.length);
}

function averageWords({ sample }: Pick<Column, 'sample'>): number {
  // Chinese and Japanese put no spaces between words.
  const words = sample.map((cell) =>
    Math.max(cell.split(/\s+/).length, (cell.match(/[\u3040-\u9fff]/g)?.length ?? 0) / 2),
  );
  return words.reduce((sum, count) => sum + count, 0) / Math.max(1, sample.length);
}

function isWords({ name, sample }: Column): boolean {
  if (DETAIL_NAME.test(name)) return false;
  return share(sample, (cell) => /\p{L}/u.test(cell) && !isDateCell(cell)) >= 0.5 && !isWeekdays(sample);
}

export function isWeekdays(sample: string[]): boolean {
  return share(sample, (cell) => cell.length < 20 && weekdaysNamed(cell).length > 0) > 0.8;
}
