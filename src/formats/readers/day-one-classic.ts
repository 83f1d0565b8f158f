import { instantOf, isoOf, wallClockAt } from '../dates/instants.ts';
import { baseName } from '../paths.ts';
import { Attachments } from '../reading/attachments.ts';
import { perDocument, type Reader } from '../reading/context.ts';
import { splitHeading } from '../reading/draft.ts';
import { refusal } from '../refusal.ts';
import { type HtmlElement, isElement, parseHtml, rawTextOf, select } from '../text/html.ts';
import { fieldsOf, namesOf, textOf, unmapped } from '../text/values.ts';
import { dayOnePlace } from './day-one.ts';

/** A `.dayone` folder, with a property list for each entry. */
export const dayOneClassic: Reader = {
  format: { id: 'day-one', label: 'Day One Classic' },
  recognises: ({ extension }) => extension === 'doentry',

  read: perDocument(async (document, context) => {
    const xml = await document.text();
    const [dictionary] = select(parseHtml(xml, { xmlMode: true }), 'dict');
    if (!dictionary || !xml.includes('</plist>')) throw refusal(`“${document.name}” is damaged or cut off.`);
    const entry = fieldsOf(plistValue(dictionary));
    const location = fieldsOf(entry.Location);
    const instant = instantOf(entry['Creation Date']);
    const attachments = new Attachments();
    const photo = context.files.findMedia(document.folder, `../photos/${textOf(entry.UUID)}`);
    if (photo) attachments.add(photo, baseName(photo.path));

    context.add(document, document.path, {
      ...splitHeading(textOf(entry['Entry Text'])),
      sourceId: textOf(entry.UUID),
      isIdUnique: true,
      when: wallClockAt(instant, textOf(entry['Time Zone'])),
      createdAt: isoOf(instant),
      place: dayOnePlace({
        placeName: location['Place Name'],
        localityName: location.Locality,
        country: location.Country,
        latitude: location.Latitude,
        longitude: location.Longitude,
      }),
      tags: namesOf(entry.Tags),
      starred: entry.Starred === true,
      attachments,
      extra: unmapped(entry, ['Entry Text', 'UUID', 'Tags', 'Starred']),
    });
  }),
};

function plistValue(element: HtmlElement): unknown {
  const children = element.children.filter(isElement);
  if (element.name === 'array') return children.map(plistValue);
  if (element.name === 'true' || element.name === 'false') return element.name === 'true';
  if (element.name !== 'dict') return rawTextOf(element);
  const pairs = children.flatMap((key, index) => {
    const value = children[index + 1];
    return key.name === 'key' && value ? [[rawTextOf(key), plistValue(value)] as const] : [];
  });
  return Object.fromEntries(pairs);
}
