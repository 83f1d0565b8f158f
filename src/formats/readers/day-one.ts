import type { Place } from '../../diary/memory.ts';
import { dayOf } from '../../diary/when.ts';
import { instantOf, isoOf, isZone, wallClockAt } from '../dates/instants.ts';
import { baseName, plainName } from '../paths.ts';
import { Attachments } from '../reading/attachments.ts';
import { perDocument, type ReadContext, type Reader } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import type { Entry } from '../reading/draft.ts';
import { withEscapes } from '../text/escapes.ts';
import {
  type Fields,
  fieldsOf,
  isFields,
  isYes,
  listOf,
  namesOf,
  parseJson,
  placeOf,
  recordsOf,
  textOf,
  unmapped,
} from '../text/values.ts';
import { tidyEscapes, titleAndText } from './day-one-escapes.ts';

const MEDIA_FOLDERS = { photos: 'photos', videos: 'videos', audios: 'audios', pdfAttachments: 'pdfs' };
const MAPPED = [
  'uuid',
  'text',
  'richText',
  'tags',
  'starred',
  'modifiedDate',
  'isAllDay',
  ...Object.keys(MEDIA_FOLDERS),
];
const MOMENT = /!\[[^[\]\n]*\]\(dayone-moment:\/+(?:\w+\/)?([^()\s]*)\)/g;
const ENTRY_LINK = /\[([^[\]\n]*)\]\(dayone2?:\/\/[^()\s]*\)/g;

interface Medium {
  folder: string;
  item: Fields;
}

export const dayOne: Reader = {
  format: { id: 'day-one', label: 'Day One' },
  async recognises(document) {
    const { metadata, entries } = fieldsOf(await document.json());
    if (!Array.isArray(entries)) return false;
    return entries.length === 0
      ? isFields(metadata)
      : entries.some((entry) => 'creationDate' in fieldsOf(entry));
  },
  read: perDocument(read),
};

async function read(document: Document, context: ReadContext): Promise<void> {
  const entries = recordsOf(fieldsOf(await document.json()).entries);
  // A photo that is used twice may be listed only under the first entry.
  const media = new Map(entries.flatMap(mediaOf).map((medium) => [textOf(medium.item.identifier), medium]));

  const attach = (attachments: Attachments, { folder, item }: Medium): string => {
    const stems = [textOf(item.md5), textOf(item.identifier)].filter(Boolean);
    const file = stems
      .flatMap((stem) => [`${folder}/${stem}`, stem])
      .map((stem) => context.files.findMedia(document.folder, stem))
      .find(Boolean);
    return attachments.add(file, file ? baseName(file.path) : `${folder}/${stems[0] ?? 'unnamed'}`);
  };

  await context.eachEntry(document, entries, (entry, where) => {
    const attachments = new Attachments();
    const markdown = (tidyEscapes(textOf(entry.text)) || withEscapes(plainTextOf(entry.richText)))
      .replace(ENTRY_LINK, '$1')
      .replace(MOMENT, (_, identifier: string) =>
        attach(attachments, media.get(identifier) ?? { folder: 'photos', item: { identifier } }),
      );
    for (const medium of mediaOf(entry)) attach(attachments, medium);
    const when = whenOf(entry);
    if (when === null && textOf(entry.creationDate)) context.warnUndated(where, textOf(entry.creationDate));
    return {
      ...titleAndText(markdown),
      ...detailsOf(entry),
      when,
      attachments,
      journal: plainName(document.path),
    };
  });
}

function mediaOf(entry: Fields): Medium[] {
  return Object.entries(MEDIA_FOLDERS).flatMap(([key, folder]) =>
    listOf(entry[key]).map((item) => ({ folder, item: fieldsOf(item) })),
  );
}

function plainTextOf(richText: unknown): string {
  const contents = listOf(fieldsOf(parseJson(textOf(richText))).contents);
  return contents.map((part) => textOf(fieldsOf(part).text)).join('');
}

function whenOf(entry: Fields): string | null {
  const ownOffset = /T.*([+-]\d\d:?\d\d)$/.exec(textOf(entry.creationDate))?.[1];
  const zone = [entry.timeZone, fieldsOf(entry.location).timeZoneName, ownOffset].map(textOf).find(isZone);
  const when = wallClockAt(instantOf(entry.creationDate), zone);
  return isYes(entry.isAllDay) ? dayOf(when) : when;
}

function detailsOf(entry: Fields): Entry {
  return {
    sourceId: textOf(entry.uuid),
    isIdUnique: true,
    createdAt: isoOf(instantOf(entry.creationDate)),
    editedAt: isoOf(instantOf(entry.modifiedDate)),
    place: dayOnePlace(fieldsOf(entry.location)),
    tags: namesOf(entry.tags),
    starred: isYes(entry.starred),
    extra: unmapped(entry, MAPPED),
  };
}

export function dayOnePlace(location: Fields): Place | null {
  const { userLabel, placeName, localityName, administrativeArea, country, latitude, longitude } = location;
  const parts = namesOf([userLabel, placeName, localityName || administrativeArea, country]);
  return placeOf([...new Set(parts)].join(', '), latitude, longitude);
}
