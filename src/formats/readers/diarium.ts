import { parseDate } from '../dates/date-text.ts';
import { baseName } from '../paths.ts';
import { Attachments } from '../reading/attachments.ts';
import { perDocument, type Reader } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import { htmlToBody } from '../text/html-to-text.ts';
import { type Fields, fieldsOf, listOf, namesOf, placeOf, textOf, unmapped } from '../text/values.ts';

const MAPPED = ['date', 'heading', 'html', 'tags', 'people', 'location'];
/** Year to seconds. A folder's name and an entry's date differ in their punctuation and their fraction. */
const MOMENT_DIGITS = 14;

export const diarium: Reader = {
  format: { id: 'diarium', label: 'Diarium' },
  recognises: async (document) =>
    (await entriesIn(document)).some((entry) => 'date' in entry && ('html' in entry || 'heading' in entry)),

  read: perDocument(async (document, context) => {
    const entries = await entriesIn(document);
    const dates = entries.map((entry) => parseDate(textOf(entry.date)));
    const whenOf = context.settleDates(document.name, dates);
    const media = new Map(
      [...context.files.mediaByFolder].map(([folder, files]) => [
        momentOf(baseName(folder.slice(0, -1))),
        files,
      ]),
    );
    media.delete('');

    await context.eachEntry(document, entries, (entry, where, index) => {
      const attachments = new Attachments();
      const embed = (link: string, isShown: boolean): string | undefined =>
        attachments.follow(context.files, document.folder, link, isShown);
      const body = htmlToBody(textOf(entry.html), { embed });
      for (const file of media.get(momentOf(textOf(entry.date))) ?? [])
        attachments.add(file, baseName(file.path));
      const [latitude, longitude] = listOf(entry.location);
      return {
        title: textOf(entry.heading),
        ...(body.text ? body : { text: textOf(entry.text), markup: 'plain' }),
        when: whenOf(dates[index] ?? null, where, textOf(entry.date)),
        sourceId: textOf(entry.date),
        place: placeOf(entry.location, latitude, longitude),
        people: namesOf(entry.people),
        tags: namesOf(entry.tags),
        journal: 'Diarium',
        attachments,
        extra: unmapped(entry, MAPPED),
      };
    });
  }),
};

/** One list of all entries, or a file for each day. */
async function entriesIn(document: Document): Promise<Fields[]> {
  return [await document.json()].flat().map(fieldsOf);
}

function momentOf(text: string): string {
  const digits = text.replace(/\D/g, '');
  return digits && digits.padEnd(MOMENT_DIGITS, '0').slice(0, MOMENT_DIGITS);
}
