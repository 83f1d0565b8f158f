import { DiaryError } from '../base/errors.ts';
import { DEFAULT_JOURNAL, type Json, type Memory } from '../diary/memory.ts';
import { isWallClock } from '../diary/when.ts';
import type { Entry } from './reading/draft.ts';
import { type Fields, fieldsOf, listOf, textOf, unmapped } from './text/values.ts';

/** The version of the fields in Markdown and JSON Lines exports, stamped on each as `whenabouts`. */
export const EXPORT_VERSION = 1;

const KEYS =
  `whenabouts id title date journal kind sequence place coordinates author people tags starred created
  edited extra attachments text markup`.split(/\s+/);

/** A memory's details as an export gives them. Those that it lacks are left out. */
export function toRecord(memory: Memory): Record<string, Json> {
  const { place, extra } = memory;
  const hasCoordinates = place?.latitude !== undefined && place.longitude !== undefined;
  const record = {
    title: memory.title,
    date: memory.when,
    journal: memory.journal,
    place: place?.name ?? null,
    coordinates: hasCoordinates ? [place.latitude, place.longitude] : null,
    author: memory.author,
    people: memory.people.length > 0 ? memory.people : null,
    tags: memory.tags.length > 0 ? memory.tags : null,
    starred: memory.starred || null,
    kind: memory.kind === 'entry' ? null : memory.kind,
    sequence: memory.sequence || null,
    markup: memory.markup ?? null,
    created: memory.createdAt,
    edited: memory.editedAt,
    extra: Object.keys(extra).length > 0 ? extra : null,
    id: memory.id,
    whenabouts: EXPORT_VERSION,
  };
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== null)) as Record<
    string,
    Json
  >;
}

/** Whether fields are as `toRecord` wrote them. A date retyped in another spelling makes them ordinary ones. */
export function isOwnRecord(fields: Fields): boolean {
  if (typeof fields.whenabouts !== 'number') return false;
  if (fields.whenabouts > EXPORT_VERSION) {
    throw new DiaryError(
      'newer-format',
      'This was exported by a newer Whenabouts. Update the app, then import it.',
    );
  }
  return fields.date == null || isWallClock(textOf(fields.date));
}

export function fromRecord(fields: Fields): Entry {
  const optional = (value: unknown): string | null => (value == null ? null : textOf(value));
  const instant = (value: unknown): string | null => new Date(textOf(value)).toJSON();
  const names = (value: unknown): string[] => [value ?? []].flat().map(textOf);
  const [latitude = Number.NaN, longitude = Number.NaN] = listOf(fields.coordinates).map(Number);
  const coordinates = Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 ? { latitude, longitude } : null;
  return {
    isExact: true,
    sourceId: textOf(fields.id),
    isIdUnique: true,
    title: optional(fields.title),
    when: optional(fields.date),
    journal: optional(fields.journal) ?? DEFAULT_JOURNAL,
    place: fields.place == null && !coordinates ? null : { name: textOf(fields.place), ...coordinates },
    author: optional(fields.author),
    people: names(fields.people),
    tags: names(fields.tags),
    starred: fields.starred === true,
    kind: fields.kind === 'message' ? 'message' : 'entry',
    sequence: Number.isFinite(fields.sequence) ? Number(fields.sequence) : 0,
    markup: fields.markup === 'plain' ? 'plain' : undefined,
    createdAt: instant(fields.created),
    editedAt: instant(fields.edited),
    // Properties added in another editor are kept too.
    extra: { ...(fieldsOf(fields.extra) as Record<string, Json>), ...unmapped(fields, KEYS) },
  };
}
