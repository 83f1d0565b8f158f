import { parseDate } from '../dates/date-text.ts';
import { baseName } from '../paths.ts';
import { LinkedAttachments } from '../reading/attachments.ts';
import { perDocument, type Reader } from '../reading/context.ts';
import { htmlToBody } from '../text/html-to-text.ts';
import { listOf, namesOf, placeOf, textOf, unmapped } from '../text/values.ts';

const MAPPED = ['date', 'heading', 'html', 'tags', 'people', 'location'];
/** Year to seconds. A folder's name and an entry's date differ in their punctuation and their fraction. */
const MOMENT_DIGITS = 14;

export const diarium: Reader = {
  format: { id: 'diarium', label: 'Diarium' },
  recognises: async (document) =>
    (await document.records()).some((entry) => 'date' in entry && ('html' in entry || 'heading' in entry)),

  read: perDocument(async (document, context) => {
    const entries = await document.records();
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
      const attachments = new LinkedAttachments(context.files, document.folder);
      const body = htmlToBody(textOf(entry.html), { embed: attachments.follow });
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

function momentOf(text: string): string {
  const digits = text.replace(/\D/g, '');
  return digits && digits.padEnd(MOMENT_DIGITS, '0').slice(0, MOMENT_DIGITS);
}
