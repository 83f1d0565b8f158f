import { parseDateField } from '../dates/date-field.ts';
import type { WrittenDate } from '../dates/date-text.ts';
import { instantOf, wallClockAt } from '../dates/instants.ts';
import { weekdaysNamed } from '../dates/names.ts';
import { ID_COLUMN } from '../own-csv.ts';
import { perDocument, type ReadContext, type Reader } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import { refusal } from '../refusal.ts';
import { roleOfName } from '../text/field-names.ts';
import { isDateCell, readTable, sniffTable, type Table } from '../text/table.ts';
import { type Column, guessColumns, isWeekdays } from './csv-columns.ts';
import { cellsOf, entryOf } from './csv-row.ts';

const EXAMPLE_CHARS = 40;
const TOTAL_ROW = /^(?:(?:grand )?totals?|sum|summe|gesamt|average):?$/i;

export const csv: Reader = {
  format: { id: 'csv', label: 'Spreadsheet (CSV)' },

  async recognises(document) {
    if (/^[ct]sv$/.test(document.extension)) return document.isText();
    if (!document.mayBe('txt') || /^(?:md|markdown|org|html?)$/.test(document.extension)) return false;
    return isPlainlyTable(sniffTable(await document.text()));
  },

  read: perDocument(read),
};

/** Prose has commas too, so a file not named as a table needs a header, rows of its width, and dates. */
function isPlainlyTable({ header, rows, above, separator }: Table): boolean {
  if (!header || header.length < 2 || above.length > 5) return false;
  const isNamed = header.some((name) => roleOfName(name) !== null);
  const regular = rows.filter(({ cells }) => cells.length >= header.length && cells.some(isDateCell));
  return (isNamed || separator === '\t') && regular.length * 2 > rows.length;
}

async function read(document: Document, context: ReadContext): Promise<void> {
  const table = readTable(await document.text(), document.name);
  if (table.rows.length === 0)
    throw refusal(`“${document.name}” is empty: it has no rows${table.header ? ' below its header' : ''}.`);
  const chosen = context.options.columns?.[document.path];
  const columns = guessColumns(table).map((column, index) => ({
    ...column,
    role: chosen?.[index] ?? column.role,
  }));
  context.reading.tables.push({
    path: document.path,
    columns: columns.map(({ name, sample, role }) => ({
      name,
      role,
      example: sample[0]?.slice(0, EXAMPLE_CHARS) ?? '',
    })),
  });
  for (const { number } of table.above)
    context.skip(`${document.name}, row ${number}`, 'It is above the header.');
  if (!columns.some(({ role }) => role === 'date' || role === 'year')) {
    context.warn(document.name, 'No column was found to hold dates, so the entries are undated.');
  }

  const rows = table.rows.map(({ number, cells }) => ({
    number,
    cells: fitted(cells, columns, table.separator),
  }));
  const written = rows.map(({ cells }) => writtenDate(cells, columns));
  const dates = datesOf(rows, written, columns);
  const idAt = columns.findIndex(({ name }) => name === ID_COLUMN);
  const whenOf = context.settleDates(document.name, dates);
  await context.eachEntry(
    document,
    rows,
    ({ cells }, where, sequence) => {
      if (!dates[sequence] && TOTAL_ROW.test(cells.find(Boolean) ?? '')) return 'It is a row of totals.';
      const when = whenOf(dates[sequence] ?? null, where, written[sequence]);
      return {
        ...entryOf(cells, columns, when === null),
        when,
        sequence,
        sourceId: cells[idAt],
        isIdUnique: true,
      };
    },
    ({ number }) => `row ${number}`,
  );
}

/** A row with cells to spare had separators typed into its text without quotes. */
function fitted(cells: string[], columns: Column[], separator: string): string[] {
  const spare = cells.findLastIndex(Boolean) + 1 - columns.length;
  if (spare <= 0) return cells;
  const lastText = columns.findLastIndex(({ role }) => role === 'text');
  const at = lastText < 0 ? columns.length - 1 : lastText;
  const joint = separator === '\t' ? ' ' : `${separator} `;
  return cells.toSpliced(
    at,
    spare + 1,
    cells
      .slice(at, at + spare + 1)
      .filter(Boolean)
      .join(joint),
  );
}

function writtenDate(cells: string[], columns: Column[]): string {
  const [date, year, month, day] = (['date', 'year', 'month', 'day'] as const).map(
    (role) => cellsOf(cells, columns, role)[0],
  );
  if (date) return year && !parseDateField(date) ? `${date} ${year}` : date;
  return year ? [year, month?.padStart(2, '0'), month && day].filter(Boolean).join('-') : '';
}

function datesOf(rows: { cells: string[] }[], written: string[], columns: Column[]): (WrittenDate | null)[] {
  const zoneAt = columns.findIndex(({ name }) => /time.?zone/i.test(name));
  const weekdayAt = columns.findIndex(({ sample }) => isWeekdays(sample));
  const dates = rows.map(({ cells }, index) => {
    const field = parseDateField(written[index] ?? '', cellsOf(cells, columns, 'time')[0]);
    const isZoned = field?.isUtc && zoneAt >= 0;
    const date = isZoned
      ? parseDateField(wallClockAt(instantOf(field.written), cells[zoneAt]) ?? field.written)
      : field;
    return date && weekdayAt >= 0 ? { ...date, weekdays: weekdaysNamed(cells[weekdayAt] ?? '') } : date;
  });
  // A spreadsheet shows a plain day as midnight when the column is formatted with times.
  const known = dates.filter((date) => date !== null);
  const isAllMidnight =
    known.length > 1 && known.every(({ time, isUtc }) => !isUtc && /^00:00(?::00)?$/.test(time ?? ''));
  return isAllMidnight ? dates.map((date) => date && { ...date, time: null }) : dates;
}
