import { parseDateField, parseTimeField } from '../dates/date-field.ts';
import { isWholeDay, parseDate, type WrittenDate } from '../dates/date-text.ts';
import { isMedia } from '../media-types.ts';
import { LinkedAttachments } from '../reading/attachments.ts';
import { perDocument, type ReadContext, type Reader } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import type { Entry } from '../reading/draft.ts';
import { roleOfName } from '../text/field-names.ts';
import { looksLikeHtml } from '../text/html.ts';
import { htmlToText } from '../text/html-to-text.ts';
import { readProperties } from '../text/properties.ts';
import { type Fields, fieldsOf, isFields, stringsIn, textOf, unmapped } from '../text/values.ts';

const DEEPEST_LEVEL = 4;
const KEYS_SNIFFED = 20;
const SENTENCE = /\S \S+ \S|[\p{Script=Han}\p{Script=Hiragana}\p{Script=Thai}]{6}/u;
const BOOKKEEPING = /^(?:date|time|created|updated|modified|(?:uu)?id$)/i;
const TIMESTAMP = /^1\d{9}(?:\d{3})?$/;

interface Day {
  key: string;
  date: WrittenDate | null;
  value: unknown;
}

/** An object whose keys are dates, as Mini Diary and many home-made diaries write it. */
export const datedJson: Reader = {
  format: { id: 'dated-json', label: 'JSON by date' },
  recognises: async (document) => daysIn(await document.json(), [], []).some(({ value }) => hasWords(value)),
  read: perDocument(read),
};

function dateOfKey(key: string): WrittenDate | null {
  const date = TIMESTAMP.test(key) ? parseDateField(key) : parseDate(key);
  return date && isWholeDay(date) ? date : null;
}

function hasWords(value: unknown): boolean {
  return stringsIn(value).some((text) => /\p{L}/u.test(text));
}

/** The days may lie under a name such as "entries", or under their year and month. Other parts go to `passed`. */
function daysIn(json: unknown, path: string[], passed: string[]): Day[] {
  const pairs = [json].flat().flatMap((part) => Object.entries(fieldsOf(part)));
  const [year, month] = path.slice(-2);
  const isMonth = /^\d{4}$/.test(year ?? '') && pairs.every(([key]) => /^\d\d?$/.test(key));
  const spelled = (key: string): string => (isMonth ? `${year}-${month}-${key}` : key);
  const sample = pairs.slice(0, KEYS_SNIFFED);
  if (sample.length > 0 && sample.filter(([key]) => dateOfKey(spelled(key))).length * 2 >= sample.length)
    return pairs.map(([key, value]) => ({ key: spelled(key), date: dateOfKey(spelled(key)), value }));
  // With words of its own, this is an entry that merely has dates among its details.
  if (path.length >= DEEPEST_LEVEL || readProperties(fieldsOf(json), ['title']).text.length > 200) return [];
  return pairs.flatMap(([key, value]) => {
    const days = isFields(value) ? daysIn(value, [...path, key], []) : [];
    if (days.length === 0 && typeof value === 'object' && key !== 'metadata' && hasWords(value))
      passed.push(key);
    return days;
  });
}

async function read(document: Document, context: ReadContext): Promise<void> {
  const json = await document.json();
  const passed: string[] = [];
  const days = daysIn(json, [], passed);
  for (const key of passed) context.skip(document.name, `“${key}” is not filed by date.`);
  const isMarkdown = /diary/i.test(textOf(fieldsOf(fieldsOf(json).metadata).application));
  const whenOf = context.settleDatesOf(document.name, days);
  await context.eachEntry(
    document,
    days.flatMap((day) => entriesOfDay(day.value).map((fields) => ({ ...day, fields }))),
    ({ key, date, fields }, where, sequence) => {
      if (!/\d/.test(key) && !SENTENCE.test(stringsIn(fields).join('\n'))) return `“${key}” is not a date.`;
      const { time, ...entry } = entryOf(fields, document, context);
      const when = whenOf(date && { ...date, time: date.time ?? time }, where, key);
      return {
        ...entry,
        title: entry.title || (when ? null : key),
        when,
        sequence,
        ...(!isMarkdown && !looksLikeHtml(entry.text ?? '') && { markup: 'plain' }),
        ...(!isMarkdown && looksLikeHtml(entry.text ?? '') && { text: htmlToText(entry.text ?? '') }),
      };
    },
    ({ key }) => key,
  );
}

/** A day holds a text, an entry, a list of either, or entries keyed by their time. */
function entriesOfDay(value: unknown): Fields[] {
  if (Array.isArray(value)) return value.some(isFields) ? value.flatMap(entriesOfDay) : [{ text: value }];
  if (!isFields(value)) return [{ text: value }];
  const pairs = Object.entries(value);
  if (pairs.length > 0 && pairs.every(([key]) => /^\d\d?:\d\d/.test(key)))
    return pairs.flatMap(([time, one]) => entriesOfDay(one).map((fields) => ({ time, ...fields })));
  const [name, list] =
    pairs.find(
      ([key, one]) => /^(?:entries|notes)$/i.test(key) && Array.isArray(one) && one.some(isFields),
    ) ?? [];
  if (!name) return [value];
  const own = unmapped(value, [name]);
  return readProperties(own).text
    ? [own, ...entriesOfDay(list)]
    : entriesOfDay(list).map((one) => ({ ...own, ...one }));
}

/** Prose under a name of the writer's own, such as "morning" or "grateful for", is part of the text. */
function entryOf(fields: Fields, document: Document, context: ReadContext): Entry & { time: string | null } {
  const flattened = Object.entries(fields).map(([name, value]) =>
    roleOfName(name) === 'text' && typeof value === 'object' ? [name, stringsIn(value)] : [name, value],
  );
  const { text, title, time, date, details } = readProperties(Object.fromEntries(flattened));
  const attachments = new LinkedAttachments(context.files, document.folder);
  const added = new Map<string, string>();
  for (const [name, value] of Object.entries(details.extra)) {
    const words = stringsIn(value);
    const files = words.filter(isMedia);
    for (const link of files) attachments.follow(link, true);
    const isProse = files.length === 0 && (text ? SENTENCE.test(words.join('\n')) : hasWords(value));
    if (isProse && !BOOKKEEPING.test(name)) added.set(name, `${name}: ${words.join('; ')}`);
  }
  const lifted = [...added.keys()].filter((name) => typeof details.extra[name] === 'string');
  return {
    ...details,
    title,
    text: [text, ...added.values()].filter(Boolean).join('\n\n'),
    time: parseTimeField(time || date),
    attachments,
    extra: unmapped(details.extra, lifted),
  };
}
