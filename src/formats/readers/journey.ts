import { instantOf, isoOf, wallClockAt } from '../dates/instants.ts';
import { baseName, withoutExtension } from '../paths.ts';
import { Attachments } from '../reading/attachments.ts';
import { perDocument, type ReadContext, type Reader } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import { type Entry, splitHeading } from '../reading/draft.ts';
import { refusal } from '../refusal.ts';
import { withoutEscapes } from '../text/escapes.ts';
import { looksLikeHtml } from '../text/html.ts';
import { htmlToBody } from '../text/html-to-text.ts';
import { type Fields, fieldsOf, isYes, listOf, namesOf, placeOf, textOf, unmapped } from '../text/values.ts';

const MAPPED = 'id text type preview_text date_modified lat lon address tags photos favourite weather'.split(
  ' ',
);
/** Journey writes the largest number there is for a temperature that it does not know. */
const HOTTEST_CELSIUS = 100;

export const journey: Reader = {
  format: { id: 'journey', label: 'Journey' },
  recognises: async (document) =>
    (await document.records()).some((entry) => 'date_journal' in entry || 'dateOfJournal' in entry),

  read: perDocument(async (document, context) => {
    const entries = await document.records();
    if (entries.some((entry) => isYes(entry.encrypted))) {
      throw refusal(`“${document.name}” is encrypted. Export the journal from Journey without encryption.`);
    }
    await context.eachEntry(document, entries, (entry) => entryOf(entry, document, context));
  }),
};

function titledBody(html: string): Entry {
  const body = htmlToBody(html);
  if (body.markup) return body;
  const { title, text } = splitHeading(body.text);
  return { title: title && withoutEscapes(title), text };
}

function entryOf(entry: Fields, document: Document, context: ReadContext): Entry {
  const attachments = new Attachments();
  for (const name of namesOf(listOf(entry.photos)))
    attachments.add(context.files.find(document.folder, name), name);
  // The newer backups give each entry a folder of its own.
  if (document.folder.endsWith(`/${withoutExtension(document.name)}/`)) {
    for (const file of context.files.mediaByFolder.get(document.folder) ?? [])
      attachments.add(file, baseName(file.path));
  }
  const text = textOf(entry.text);
  const isHtml = entry.type === 'html' || (entry.type !== 'markdown' && looksLikeHtml(text));
  const instant = instantOf(entry.date_journal ?? entry.dateOfJournal, 'ms');
  const location = fieldsOf(entry.location);
  const { degree_c: celsius, ...weather } = fieldsOf(entry.weather);
  const hasWeather = Math.abs(Number(celsius)) < HOTTEST_CELSIUS;
  return {
    ...(isHtml ? titledBody(text) : splitHeading(text)),
    when: wallClockAt(instant, textOf(entry.timezone)),
    createdAt: isoOf(instantOf(/^\d{13}/.exec(textOf(entry.id))?.[0]) ?? instant),
    editedAt: isoOf(instantOf(entry.date_modified ?? entry.updatedAt, 'ms')),
    sourceId: textOf(entry.id),
    isIdUnique: true,
    place: placeOf(
      textOf(entry.address).trim() || weather.place,
      entry.lat ?? location.lat,
      entry.lon ?? location.lng ?? location.lon,
    ),
    tags: namesOf(entry.tags),
    starred: isYes(entry.favourite),
    journal: 'Journey',
    attachments,
    extra: { ...unmapped(entry, MAPPED), ...(hasWeather ? unmapped({ weather: entry.weather }) : {}) },
  };
}
