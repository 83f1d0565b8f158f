import Papa from 'papaparse';
import { parseDateField } from '../dates/date-field.ts';
import { refusal } from '../refusal.ts';
import { roleOfName } from './field-names.ts';
import { unguardFormula } from './formulas.ts';

const SEPARATORS = [',', ';', '\t', '|'];
const ROWS_SNIFFED = 100;
const CHARS_SNIFFED = 200_000;
/** How far down a title, notes and blank rows may push the header. */
const LATEST_HEADER_ROW = 20;
const MOST_REPAIRS = 200;

export interface TableRow {
  /** As a spreadsheet counts it. */
  number: number;
  cells: string[];
}

export interface Table {
  separator: string;
  /** Null if the first row is already an entry. */
  header: string[] | null;
  rows: TableRow[];
  /** Titles and notes above the header. */
  above: TableRow[];
}

/** The separator and header of the first rows. Never refuses, since it is also used to ask what a file is. */
export function sniffTable(text: string): Table {
  const { body, stated } = withoutSeparatorLine(text.slice(0, CHARS_SNIFFED));
  const tables = (stated ? [stated] : SEPARATORS).map((separator) =>
    tableOf(
      Papa.parse<string[]>(withoutGaps(body, separator), {
        delimiter: separator,
        newline: '\n',
        preview: ROWS_SNIFFED,
      }).data,
      separator,
    ),
  );
  return tables.reduce((best, table) => (likelihood(table) > likelihood(best) ? table : best));
}

export function readTable(text: string, fileName: string): Table {
  const { separator } = sniffTable(text);
  let body = withoutGaps(withoutSeparatorLine(text).body, separator);
  for (let repairs = 0; ; repairs++) {
    const { data, errors } = Papa.parse<string[]>(body, { delimiter: separator, newline: '\n' });
    const runaway = errors.find(
      ({ code, row = 0 }) =>
        code === 'MissingQuotes' ||
        (code === 'InvalidQuotes' && data[row]?.some((cell) => cell.includes('\n'))),
    );
    if (!runaway) return tableOf(data, separator);
    const repaired =
      repairs < MOST_REPAIRS ? withCellQuoted(body, (runaway.index ?? 0) - 1, separator) : null;
    if (repaired !== null) body = repaired;
    else if (!errors.some(({ code }) => code === 'MissingQuotes')) return tableOf(data, separator);
    else {
      const row = (runaway.row ?? 0) + 1;
      throw refusal(
        `“${fileName}” is incomplete: the CSV is cut off inside row ${row}, or a quotation mark there is never closed.`,
      );
    }
  }
}

function withoutSeparatorLine(text: string): { body: string; stated: string | undefined } {
  const line = /^"?sep=(.)"?[,;\t ]*\n/i.exec(text);
  return { body: text.slice(line?.[0].length ?? 0), stated: line?.[1] };
}

/** In a file typed with a space after each separator, that space would keep a quotation mark from opening a cell. */
function withoutGaps(text: string, separator: string): string {
  const [, ...cells] = (text.split('\n', 1)[0] ?? '').split(separator);
  const isSpaced = cells.length > 0 && cells.every((cell) => cell.startsWith(' '));
  return isSpaced
    ? text.replace(/([,;\t|]) "(?!")/g, (gap, sign) => (sign === separator ? `${sign}"` : gap))
    : text;
}

/** A hand-typed cell such as `"Hello" she said` opens a quote that swallows the rows below. Null if it is not one. */
function withCellQuoted(text: string, start: number, separator: string): string | null {
  const [line = ''] = text.slice(start, start + CHARS_SNIFFED).split('\n', 1);
  const quoted = /^"[^"]*"(?!")/.exec(line)?.[0];
  const [tail = ''] = line.slice(quoted?.length).split(separator, 1);
  if (!quoted || tail === '') return null;
  const cell = quoted + tail;
  return `${text.slice(0, start)}"${cell.replaceAll('"', '""')}"${text.slice(start + cell.length)}`;
}

/** Column names that are known count for most, then rows of one width. */
function likelihood({ header, rows }: Table): number {
  const width = (header ?? rows[0]?.cells ?? []).length;
  if (width < 2) return 0;
  const regular = rows.filter(({ cells }) => cells.length === width).length / Math.max(1, rows.length);
  const hasDateCell = rows.some(({ cells }) => cells.some(isDateCell));
  return Math.min(3, knownNames(header ?? [])) + 2 * regular + Number(hasDateCell) + width / 1000;
}

function knownNames(cells: string[]): number {
  return cells.filter((cell) => roleOfName(cell) !== null).length;
}

/** A date and nothing else. */
export function isDateCell(cell: string): boolean {
  return cell.length <= 60 && !/[;\t|]|,\S/.test(cell) && parseDateField(cell)?.day != null;
}

function tableOf(data: string[][], separator: string): Table {
  const rows = data
    .map((cells, index) => ({ number: index + 1, cells: cells.map((cell) => unguardFormula(cell).trim()) }))
    .filter(({ cells }) => cells.some(Boolean));
  const at = headerIndex(rows.slice(0, LATEST_HEADER_ROW).map(({ cells }) => cells));
  const header = rows[at]?.cells ?? null;
  const names = header?.join();
  // Joined files repeat their header.
  const below = rows.slice(at + 1).filter(({ cells }) => cells[0] !== header?.[0] || cells.join() !== names);
  return { separator, header, rows: below, above: rows.slice(0, Math.max(0, at)) };
}

/** -1 if there is none. */
function headerIndex(rows: string[][]): number {
  const filled = (cells: string[]): number => cells.filter(Boolean).length;
  const names = rows.map((cells) => (cells.some(isDateCell) ? 0 : knownNames(cells)));
  const most = Math.max(0, ...names);
  if (most >= 2) return names.indexOf(most);
  const firstDated = rows.findIndex((cells) => cells.some(isDateCell));
  const before = firstDated < 0 ? rows : rows.slice(0, firstDated);
  const widest = Math.max(0, ...before.map(filled));
  const named = before.findIndex(
    (cells, index) => names[index] === 1 && filled(cells) >= Math.min(2, widest),
  );
  if (named >= 0) return named;
  const isHeading = (cells: string[]): boolean =>
    filled(cells) === widest && cells.every((cell) => cell.length <= 100);
  return widest >= 2 ? before.findIndex(isHeading) : -1;
}
