import { parseDateField } from '../dates/date-field.ts';
import { isWholeDay, scanDate, type WrittenDate } from '../dates/date-text.ts';
import { perDocument, type Reader } from '../reading/context.ts';
import type { Entry } from '../reading/draft.ts';
import { splitPlainFirstLine } from '../reading/plain-entry.ts';
import { refusal } from '../refusal.ts';
import { isColourCode } from '../text/properties.ts';
import { fieldsOf, isYes, namesOf, recordsOf, textOf, unmapped } from '../text/values.ts';

const FORMAT = { id: 'jrnl', label: 'jrnl' };
const TAG = /(?<!\S)[@#]([-+*#/\p{L}\p{M}\p{N}_]+)/gu;
/** jrnl encrypts a journal to a Fernet token. Newer versions put a mark and a salt before it. */
const ENCRYPTED = /^(?:gAAAAA[\w=-]{40}|JRNLv\d)/;
const BROKEN_STAMP = /^\[[\d./-]+ \d\d?:\d\d[^\]]*\]/;

interface Stamp {
  date: WrittenDate;
  /** Version 1 wrote no brackets. One file keeps to one style. */
  style: string;
  rest: string;
}

export const jrnlText: Reader = {
  format: FORMAT,

  async recognises(document) {
    if (!document.mayBe('txt', 'journal')) return false;
    const text = (await document.text()).trimStart();
    if (ENCRYPTED.test(text)) return true;
    const first = stampOf(text.slice(0, 200).split('\n', 1)[0] ?? '');
    if (first === null || first.style.startsWith('[')) return first !== null;
    // Without brackets, only a title after every time tells it from any other dated text.
    return /^[\p{L}\p{N}@#"“]/u.test(first.rest) && !/\n\n\d{4}-\d\d-\d\d *\n/.test(text);
  },

  read: perDocument(async (document, context) => {
    const text = await document.text();
    if (ENCRYPTED.test(text.trimStart())) {
      throw refusal(
        `“${document.name}” is an encrypted jrnl journal. Import a copy made with “jrnl --decrypt”.`,
      );
    }
    const blocks: { stamp: Stamp; line: number; lines: string[] }[] = [];
    for (const [index, line] of text.split('\n').entries()) {
      const stamp = stampOf(blocks.length === 0 ? line.trimStart() : line);
      if (stamp && stamp.style === (blocks[0]?.stamp ?? stamp).style)
        blocks.push({ stamp, line: index + 1, lines: [] });
      else blocks.at(-1)?.lines.push(line);
      if (!stamp && BROKEN_STAMP.test(line)) {
        context.warn(
          `${document.name}, line ${index + 1}`,
          'Its date is incomplete, so it stays in the entry above.',
        );
      }
    }
    const whenOf = context.settleDates(
      document.name,
      blocks.map(({ stamp }) => stamp.date),
    );
    await context.eachEntry(
      document,
      blocks,
      ({ stamp, lines }, where, sequence) => {
        const title = stamp.rest.replace(/(?:^| )\*$|(?<=[.!?])\*$|^\* /, '');
        return {
          ...entryOf(title, lines.join('\n')),
          starred: title !== stamp.rest,
          when: whenOf(stamp.date, where),
          sequence,
        };
      },
      ({ line }) => `line ${line}`,
    );
  }),
};

export const jrnlJson: Reader = {
  format: FORMAT,

  async recognises(document) {
    const entries = recordsOf(fieldsOf(await document.json()).entries);
    return entries.some((entry) => 'body' in entry && 'title' in entry && 'date' in entry && 'time' in entry);
  },

  read: perDocument(async (document, context) => {
    const entries = recordsOf(fieldsOf(await document.json()).entries);
    const dates = entries.map((entry) => parseDateField(textOf(entry.date), textOf(entry.time)));
    const whenOf = context.settleDates(document.name, dates);
    await context.eachEntry(document, entries, (fields, where, sequence) => {
      const entry = entryOf(textOf(fields.title), textOf(fields.body));
      return {
        ...entry,
        tags: [...namesOf(fields.tags).map((tag) => tag.replace(/^[@#]/, '')), ...(entry.tags ?? [])],
        when: whenOf(dates[sequence] ?? null, where, textOf(fields.date)),
        starred: isYes(fields.starred),
        sequence,
        extra: unmapped(fields, ['title', 'body', 'date', 'time', 'tags', 'starred']),
      };
    });
  }),
};

function stampOf(line: string): Stamp | null {
  const isBracketed = line.startsWith('[');
  if (!isBracketed && !/^\d{4}-\d\d-\d\d \d/.test(line)) return null;
  const found = scanDate(line.slice(Number(isBracketed)));
  if (!found || !isWholeDay(found.date) || found.date.time === null) return null;
  const closing = (isBracketed ? /^\](?:\s|$)/ : /^(?:\s|$)/).exec(found.rest);
  const style = `${isBracketed ? '[' : ''}${found.date.isOrderOpen ? 'year last' : 'year first'}`;
  return closing && { date: found.date, style, rest: found.rest.slice(closing[0].length).trim() };
}

function entryOf(title: string, body: string): Entry {
  const content = `${title}\n${body}`;
  const tags = Array.from(content.matchAll(TAG), ([, tag = '']) => tag.toLowerCase()).filter(
    (tag) => /\p{L}/u.test(tag) && !isColourCode(tag),
  );
  return { ...(title ? splitPlainFirstLine(content) : { text: body }), markup: 'plain', tags };
}
