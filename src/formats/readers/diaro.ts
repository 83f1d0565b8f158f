import { instantOf, isoOf, wallClockAt } from '../dates/instants.ts';
import { Attachments } from '../reading/attachments.ts';
import { perDocument, type ReadContext, type Reader } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import { refusal } from '../refusal.ts';
import { isElement, parseHtml, rawTextOf, select } from '../text/html.ts';
import { namesOf, placeOf, unmapped } from '../text/values.ts';

type Row = Record<string, string | undefined>;

const MAPPED = 'uid date title text folder_uid category_uid location_uid tags primary_photo_uid mood'.split(
  ' ',
);
/** Older backups have no table of moods. */
const MOODS = ['', 'Awesome', 'Happy', 'Neutral', 'Bad', 'Awful'];

/** A backup is Diaro's database tables in one XML file, with photos under `media/`. */
export const diaro: Reader = {
  format: { id: 'diaro', label: 'Diaro' },
  recognises: async (document) =>
    document.extension === 'denc' ||
    (document.mayBe('xml') && /^\s*(?:<[^<>]*>\s*){1,4}<table name=["']diaro_/.test(await document.head())),
  read: perDocument(read),
};

async function tablesOf(document: Document): Promise<(name: string) => Row[]> {
  if (document.extension === 'denc')
    throw refusal(
      `“${document.name}” is an encrypted Diaro backup. Make a backup without encryption instead.`,
    );
  const xml = await document.text();
  if (!xml.includes('</data>')) throw refusal(`“${document.name}” is damaged or cut off. Back up again.`);
  const tables = select(parseHtml(xml, { xmlMode: true }), 'table');
  return (name) =>
    tables
      .filter(({ attribs }) => attribs.name === `diaro_${name}`)
      .flatMap(({ children }) => children.filter(isElement))
      .map((row) => row.children.filter(isElement).map((cell) => [cell.name, rawTextOf(cell)] as const))
      // The app writes out an empty number or reference as a word.
      .map((cells) => Object.fromEntries(cells.filter(([key, text]) => text !== 'null' || key === 'text')));
}

async function read(document: Document, context: ReadContext): Promise<void> {
  const table = await tablesOf(document);
  const byId = (name: string): Map<string | undefined, Row> =>
    new Map(table(name).map((row) => [row.uid, row]));
  const [folders, tags, places, moods] = [byId('folders'), byId('tags'), byId('locations'), byId('moods')];
  const files = new Map<string | undefined, Row[]>();
  for (const file of table('attachments').sort((a, b) => Number(a.position) - Number(b.position)))
    files.set(file.entry_uid, [...(files.get(file.entry_uid) ?? []), file]);

  await context.eachEntry(document, table('entries'), (row, where) => {
    const instant = instantOf(row.date, 'ms');
    if (instant === null) context.warnUndated(where, row.date ?? '');
    const attachments = new Attachments();
    for (const { type = 'photo', filename = '' } of files.get(row.uid) ?? [])
      attachments.add(context.files.findAnywhere(document.folder, `media/${type}/${filename}`), filename);
    const { title, address, lat, lng } = places.get(row.location_uid) ?? { title: row.location };
    const names = title && address?.includes(title) ? [address] : [title, address];
    return {
      title: row.title,
      text: row.text,
      markup: 'plain',
      when: wallClockAt(instant, row.tz_offset?.trim().replace(/^(?=\d)/, '+')),
      createdAt: isoOf(instant),
      sourceId: row.uid,
      isIdUnique: true,
      journal: folders.get(row.folder_uid)?.title || 'Diaro',
      tags: namesOf(row.tags).flatMap((id) => tags.get(id)?.title ?? []),
      place: placeOf(names.filter(Boolean).join(', '), lat, lng),
      attachments,
      extra: {
        ...unmapped(row, MAPPED),
        ...unmapped({ mood: moods.get(row.mood)?.title ?? MOODS[Number(row.mood)] }),
      },
    };
  });
}
