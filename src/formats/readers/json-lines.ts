import { parseDateField } from '../dates/date-field.ts';
import type { WrittenDate } from '../dates/date-text.ts';
import { chatScopes } from '../jsonl.ts';
import { fromRecord, isOwnRecord } from '../own-record.ts';
import { perDocument, type ReadContext, type Reader } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import { holdsProse } from '../reading/doubts.ts';
import { roleOfName } from '../text/field-names.ts';
import { looksLikeHtml } from '../text/html.ts';
import { htmlToBody } from '../text/html-to-text.ts';
import { type Properties, readProperties } from '../text/properties.ts';
import { type Fields, fieldsOf, isFields, listOf, parseJson, textOf, unmapped } from '../text/values.ts';

const LINES_SNIFFED = 5;

interface Row {
  label: string;
  /** Null if the line is broken. */
  fields: Fields | null;
  isOwn: boolean;
  properties: Properties;
  date: WrittenDate | null;
}

/** One object a line, or the same objects in one JSON list. */
export const jsonLines: Reader = {
  format: { id: 'jsonl', label: 'JSON Lines' },

  async recognises(document) {
    if (/^(?:jsonl|ndjson)$/.test(document.extension)) return (await document.text()).trim() !== '';
    if (!document.mayBe('json')) return false;
    const json = await document.json();
    if (json !== undefined) return rowsOfJson(json).some(hasText);
    // In an indented list that was cut off, the last line of an entry can look like a row.
    const text = (await document.text()).trimStart();
    return (
      text.startsWith('{') &&
      text.split('\n', LINES_SNIFFED).some((line) => line.startsWith('{') && hasText(parseJson(line)))
    );
  },

  read: perDocument(read),
};

function hasText(row: unknown): boolean {
  return Object.entries(fieldsOf(row)).some(
    ([name, value]) => roleOfName(name) === 'text' && typeof value === 'string',
  );
}

/** A list of entries goes before a text beside it, which then describes the export. */
function rowsOfJson(json: unknown): unknown[] {
  if (!isFields(json)) return listOf(json);
  const lists = Object.values(json)
    .map(listOf)
    .filter((list) => list.some(hasText));
  const isEntry = hasText(json) && (lists.length === 0 || readProperties(json).date !== '');
  return isEntry ? [json] : (lists[0] ?? []);
}

/** The parts of an export that lie beside its list of entries. */
function warnOfRest(json: unknown, document: Document, context: ReadContext): void {
  const rows = rowsOfJson(json);
  if (!isFields(json) || rows[0] === json) return;
  const rest = Object.entries(json).filter(
    ([, value]) => value !== rows && (listOf(value).length > 0 || holdsProse(value)),
  );
  const names = rest.map(([name]) => `“${name}”`).join(', ');
  if (names) context.warn(document.name, `Only one list in it was understood. Left out: ${names}.`);
}

function hasPiecedText(fields: Fields): boolean {
  return Object.entries(fields).some(
    ([name, value]) =>
      roleOfName(name) === 'text' &&
      typeof value === 'object' &&
      [value].flat().some(isFields) &&
      !(name in readProperties(fields).details.extra),
  );
}

async function rowsOf(document: Document): Promise<Row[]> {
  const json = await document.json();
  if (json !== undefined) return rowsOfJson(json).map((value, index) => rowOf(value, `entry ${index + 1}`));
  return (await document.text())
    .split('\n')
    .flatMap((line, index) =>
      line.trim() ? [rowOf(parseJson(line.trim().replace(/,$/, '')), `line ${index + 1}`)] : [],
    );
}

function rowOf(value: unknown, label: string): Row {
  const fields = isFields(value) ? value : null;
  const properties = readProperties(unmapped(fields ?? {}, ['id']));
  const date = parseDateField(properties.date || properties.created, properties.time);
  return { label, fields, isOwn: fields !== null && isOwnRecord(fields), properties, date };
}

async function read(document: Document, context: ReadContext): Promise<void> {
  const rows = await rowsOf(document);
  warnOfRest(await document.json(), document, context);
  const whenOf = context.settleDatesOf(document.name, rows);
  const chats = chatScopes(
    rows.map(({ properties: { details } }) => ({ scope: details.journal, author: details.author })),
  );

  await context.eachEntry(
    document,
    rows,
    ({ fields, isOwn, properties, date }, where, sequence) => {
      if (fields === null) return 'It is not a complete JSON object.';
      if (isOwn) return { ...fromRecord(fields), text: textOf(fields.text) };
      const { text, title, details } = properties;
      if (text === '' && title === '') return 'It has no “text”.';
      const when = whenOf(date, where, properties.date || properties.created);
      if (hasPiecedText(fields))
        context.warn(where, 'Its text is in pieces, and those that are not plain words were left out.');
      const id = textOf(fields.id);
      return {
        ...details,
        ...(/^\s*<(?:p|div)\b/i.test(text) && looksLikeHtml(text)
          ? htmlToBody(text)
          : { text, markup: 'plain' }),
        title,
        when,
        sequence,
        kind: chats.has(details.journal) ? 'message' : 'entry',
        sourceId: id && `${details.journal}/${id}`,
        extra: when === null && properties.date ? { ...details.extra, date: properties.date } : details.extra,
      };
    },
    (row) => row.label,
  );
}
