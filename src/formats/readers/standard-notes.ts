import { instantOf, isoOf, wallClockAt } from '../dates/instants.ts';
import { Attachments } from '../reading/attachments.ts';
import { perDocument, type Reader } from '../reading/context.ts';
import type { Entry } from '../reading/draft.ts';
import { refusal } from '../refusal.ts';
import {
  type Fields,
  fieldsOf,
  isFields,
  isYes,
  listOf,
  recordsOf,
  textOf,
  unmapped,
} from '../text/values.ts';
import { wholeJson } from './broken-json.ts';
import { bodyOfNote, type Embeds } from './standard-notes-text.ts';

const FILE_TYPE = 'SN|File';

export const standardNotes: Reader = {
  format: { id: 'standard-notes', label: 'Standard Notes' },

  async recognises(document) {
    if (document.name === 'Standard Notes Backup and Import File.txt') return true;
    return listOf(fieldsOf(await document.json()).items).some((item) => 'content_type' in fieldsOf(item));
  },

  read: perDocument(async (document, context) => {
    context.claim(({ path }) => path.startsWith(`${document.folder}Items/`));
    const items = recordsOf(fieldsOf(await wholeJson(document)).items);
    const notes = items.filter((item) => item.content_type === 'Note');
    if (items.some(isEncrypted) && !notes.some((note) => isFields(note.content))) {
      throw refusal(
        `“${document.name}” is an encrypted backup. In Standard Notes, download a decrypted backup and import that.`,
      );
    }
    const [tags, files] = [namesByNote(items, 'Tag'), namesByNote(items, FILE_TYPE)];
    const names = fileNames(items);
    await context.eachEntry(document, notes, (note, where) => {
      const attachments = new Attachments();
      // A backup lists a note's uploaded files without holding them, but they may have been put beside it.
      const attach = (name: string): string =>
        attachments.add(context.files.findAnywhere(document.folder, name), name);
      const entry = entryOf(note, tags.get(textOf(note.uuid)) ?? [], {
        uploaded: (uuid) => attach(names.get(uuid) || `file ${uuid}`),
        inline: (source, name) =>
          attachments.addData(source, name) ?? attachments.add(undefined, name || 'file'),
        leaveOut: (kind) => context.warn(where, `A block of the kind “${kind}” was left out.`),
      });
      files.get(textOf(note.uuid))?.forEach(attach);
      return typeof entry === 'string' ? entry : { ...entry, attachments };
    });
  }),
};

function isEncrypted(item: Fields): boolean {
  return typeof item.content === 'string' && item.content !== '';
}

/** Tags and files point at notes, not the reverse. */
function namesByNote(items: Fields[], type: string): Map<string, string[]> {
  const names = new Map<string, string[]>();
  for (const item of items.filter((one) => one.content_type === type && !isYes(one.deleted))) {
    const { title, name, references } = fieldsOf(item.content);
    for (const uuid of listOf(references).map((reference) => textOf(fieldsOf(reference).uuid))) {
      names.set(uuid, [...(names.get(uuid) ?? []), textOf(title ?? name)]);
    }
  }
  return names;
}

function entryOf(note: Fields, tags: string[], embeds: Embeds): Entry | string {
  const content = fieldsOf(note.content);
  if (isYes(note.deleted) || isYes(content.trashed)) return 'It is in the trash.';
  if (isEncrypted(note)) return 'It is encrypted.';
  // The secrets of two-factor sign-in have no place in a diary.
  if (content.noteType === 'authentication') return 'It holds sign-in codes.';
  const app = fieldsOf(fieldsOf(content.appData)['org.standardnotes.sn']);
  const created = instantOf(note.created_at) ?? instantOf(note.created_at_timestamp, 'µs');
  return {
    title: textOf(content.title),
    ...bodyOfNote(content, embeds),
    when: wallClockAt(created),
    createdAt: isoOf(created),
    editedAt: isoOf(instantOf(app.client_updated_at) ?? instantOf(note.updated_at)),
    sourceId: textOf(note.uuid),
    isIdUnique: true,
    tags,
    starred: isYes(content.starred),
    journal: 'Standard Notes',
    extra: unmapped(content, ['title', 'text', 'starred', 'preview_plain', 'preview_html']),
  };
}

function fileNames(items: Fields[]): Map<string, string> {
  const files = items.filter((item) => item.content_type === FILE_TYPE);
  return new Map(files.map((file) => [textOf(file.uuid), textOf(fieldsOf(file.content).name)]));
}
