import { parseDateField } from '../dates/date-field.ts';
import { instantOf, isoOf } from '../dates/instants.ts';
import { weekdaysNamed } from '../dates/names.ts';
import { baseName } from '../paths.ts';
import { Attachments } from '../reading/attachments.ts';
import { perDocument, type Reader } from '../reading/context.ts';
import type { Entry } from '../reading/draft.ts';
import { refusal } from '../refusal.ts';
import { decodeBase64 } from '../text/base64.ts';
import { looksLikeHtml } from '../text/html.ts';
import { htmlToBody } from '../text/html-to-text.ts';
import { readTable } from '../text/table.ts';
import { type Fields, fieldsOf, listOf, parseJson, recordsOf, textOf, unmapped } from '../text/values.ts';

const FORMAT = { id: 'daylio', label: 'Daylio' };
const MAPPED = ['full_date', 'date', 'weekday', 'time', 'activities', 'note_title', 'note'];
/** A backup names only the moods that the user made, and numbers the five built in. */
const BUILT_IN_MOODS = ['rad', 'good', 'meh', 'bad', 'awful'];

export const daylioCsv: Reader = {
  format: FORMAT,

  async recognises(document) {
    const lines = document.mayBe('csv', 'tsv', 'txt') ? (await document.head()).split(/[\r\n]+/, 10) : [];
    return lines.some((line) => [/full.?date/i, /\bmood\b/i, /activities/i].every((name) => name.test(line)));
  },

  read: perDocument(async (document, context) => {
    const { header, rows } = readTable(await document.text(), document.name);
    const names = (header ?? []).map((name) =>
      name.toLowerCase().replace(/^(full|note).?(date|title)$/, '$1_$2'),
    );
    const records = rows.map(({ number, cells }) => {
      const row: Record<string, string | undefined> = Object.fromEntries(
        names.map((name, index) => [name, cells[index]]),
      );
      const date = parseDateField(row.full_date ?? '', row.time);
      const note = [row.note, ...cells.slice(names.length)].filter(Boolean).join('\n');
      return { number, row, note, date: date && { ...date, weekdays: weekdaysNamed(row.weekday ?? '') } };
    });
    const whenOf = context.settleDatesOf(document.name, records);
    await context.eachEntry(
      document,
      records,
      ({ row, note, date }, where) => ({
        ...entryOf(row.note_title ?? '', note, row.mood ?? '', (row.activities ?? '').split('|')),
        when: whenOf(date, where, row.full_date),
        sourceId: `${row.full_date} ${row.time}`,
        extra: unmapped(row, MAPPED),
      }),
      ({ number }) => `row ${number}`,
    );
  }),
};

/** The `backup.daylio` inside a backup, which is JSON in Base64. */
export const daylioBackup: Reader = {
  format: FORMAT,
  recognises: ({ name }) => name === 'backup.daylio',

  read: perDocument(async (document, context) => {
    const backup = fieldsOf(parseJson(new TextDecoder().decode(decodeBase64(await document.text()))));
    if (!Array.isArray(backup.dayEntries))
      throw refusal(`“${document.name}” is not a complete Daylio backup.`);
    const byId = (list: unknown): Map<unknown, Fields> =>
      new Map(recordsOf(list).map((item) => [item.id, item]));
    const [tags, moods, assets] = [byId(backup.tags), byId(backup.customMoods), byId(backup.assets)];

    await context.eachEntry(document, backup.dayEntries.map(fieldsOf), (entry) => {
      const attachments = new Attachments();
      for (const asset of listOf(entry.assets).map((id) => assets.get(id) ?? {})) {
        const file = context.files.findAnywhere(document.folder, textOf(asset.checksum));
        // Its files have no extension.
        const [extension, mediaType] = asset.type === 2 ? ['m4a', 'audio/mp4'] : ['jpg', 'image/jpeg'];
        attachments.add(file, `${baseName(textOf(asset.checksum))}.${extension}`, mediaType);
      }
      const mood = moods.get(entry.mood) ?? {};
      const moodName =
        textOf(mood.custom_name) || (BUILT_IN_MOODS[Number(mood.predefined_name_id ?? entry.mood) - 1] ?? '');
      const activities = listOf(entry.tags).map((id) => textOf(tags.get(id)?.name));
      const instant = instantOf(entry.datetime, 'ms');
      return {
        ...entryOf(textOf(entry.note_title), textOf(entry.note), moodName, activities),
        when: isoOf(instant && instantOf(instant + (Number(entry.timeZoneOffset) || 0), 'ms'))?.slice(0, 16),
        createdAt: isoOf(instant),
        sourceId: textOf(entry.datetime),
        attachments,
        extra: unmapped({ mood: moodName }),
      };
    });
  }),
};

/** Most of Daylio's entries are only a mood and some activities, which then stand as the text. */
function entryOf(title: string, note: string, mood: string, activities: string[]): Entry {
  const tags = activities.map((activity) => activity.trim()).filter(Boolean);
  const isHtml = looksLikeHtml(note) || /&(?:\w+|#\d+);/.test(note);
  const body: Entry = isHtml ? htmlToBody(note.replaceAll('\n', '<br>')) : { text: note, markup: 'plain' };
  const summary = [mood && `Mood: ${mood}`, tags.length > 0 && `Activities: ${tags.join(', ')}`]
    .filter(Boolean)
    .join('\n');
  return {
    title,
    ...(body.text?.trim() ? body : { text: summary, markup: 'plain' }),
    tags,
    journal: FORMAT.label,
  };
}
