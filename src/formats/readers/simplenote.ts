import { instantOf, isoOf, wallClockAt } from '../dates/instants.ts';
import { perDocument, type Reader } from '../reading/context.ts';
import { type Entry, splitFirstLine } from '../reading/draft.ts';
import { splitPlainFirstLine } from '../reading/plain-entry.ts';
import {
  type Fields,
  fieldsOf,
  isYes,
  listOf,
  namesOf,
  recordsOf,
  textOf,
  unmapped,
} from '../text/values.ts';
import { wholeJson } from './broken-json.ts';

const NOTE_LINK = /\[([^[\]\n]*)\]\(simplenote:\/\/[^()\s]*\)/g;

export const simplenote: Reader = {
  format: { id: 'simplenote', label: 'Simplenote' },
  recognises: async (document) =>
    document.path.endsWith('/source/notes.json') || 'activeNotes' in fieldsOf(await document.json()),

  read: perDocument(async (document, context) => {
    const root = document.folder.replace(/source\/$/, '');
    if (root !== '') context.claim(({ path }) => path.startsWith(root) && /\.(?:txt|md)$/.test(path));
    const { activeNotes, trashedNotes } = fieldsOf(await wholeJson(document));
    await context.eachEntry(document, recordsOf(activeNotes), entryOf);
    await context.eachEntry(
      document,
      listOf(trashedNotes),
      () => 'It is in the trash.',
      (_, index) => `trashed note ${index + 1}`,
    );
  }),
};

function entryOf(note: Fields): Entry | string {
  if (isYes(note.deleted)) return 'It is in the trash.';
  const created = instantOf(note.creationDate);
  const isMarkdown = isYes(note.markdown) || namesOf(note.systemTags).includes('markdown');
  return {
    ...(isMarkdown ? splitFirstLine : splitPlainFirstLine)(textOf(note.content).replace(NOTE_LINK, '$1')),
    when: wallClockAt(created),
    createdAt: isoOf(created),
    editedAt: isoOf(instantOf(note.lastModified)),
    sourceId: textOf(note.id),
    isIdUnique: true,
    tags: namesOf(note.tags),
    starred: isYes(note.pinned),
    journal: 'Simplenote',
    extra: unmapped(note, ['id', 'content', 'lastModified', 'tags', 'pinned']),
  };
}
