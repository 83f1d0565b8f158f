import type { SourceFile } from '../archive/source-file.ts';
import { instantOf, isoOf, wallClockAt } from '../dates/instants.ts';
import { extensionFor } from '../media-types.ts';
import { extensionOf } from '../paths.ts';
import { Attachments } from '../reading/attachments.ts';
import type { ReadContext, Reader } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import type { Entry } from '../reading/draft.ts';
import { refusal } from '../refusal.ts';
import { htmlToText } from '../text/html-to-text.ts';
import { resolveLinks } from '../text/markdown.ts';
import { placeOf, unmapped } from '../text/values.ts';

const TYPES = { note: '1', notebook: '2', resource: '4', tag: '5', noteTag: '6', revision: '13' };
const HTML_MARKUP = '2';
const ITEM_LINK = /(?:^|(?<=[\s("'<]))(?::\/|joplin:\/\/)([\da-f]{32})/g;
const RESOURCE_PATH = /(?:^|\/)(?:resources|\.resource)\/([\da-f]{32})(?:\.\w+)?$/;

/** A note, a notebook, a tag, a file's description or a link between two of these. */
interface Item {
  title: string;
  body: string;
  fields: Record<string, string | undefined>;
}

interface Library {
  items: Map<string, Item>;
  tagsByNote: Map<string, string[]>;
  files: Map<string, SourceFile>;
}

/** A JEX is a tar of the raw export: a file for each item, named by its id, with its fields at the foot. */
export const joplin: Reader = {
  format: { id: 'joplin', label: 'Joplin' },
  recognises: async (document) =>
    /^[\da-f]{32}\.md$/.test(document.name) && /^id: [\da-f]{32} *$/m.test(await document.text()),

  async read(documents, context) {
    const items = new Map<Document, Item>();
    for (const document of documents) {
      items.set(document, parseItem(await document.text()));
      await context.pause();
    }
    const library = libraryOf([...items.values()], context);
    await context.eachDocument(documents, (document) => {
      const item = items.get(document);
      if (!item?.fields.type_)
        throw refusal(`“${document.name}” is a Joplin item that is damaged or cut off.`);
      if (item.fields.encryption_applied === '1') {
        throw refusal(
          `“${document.name}” is encrypted. Let Joplin decrypt everything, then export it again.`,
        );
      }
      if (item.fields.type_ === TYPES.note) addNote(item, library, document, context);
      if (item.fields.type_ === TYPES.revision)
        context.skip(document.path, 'It is an earlier version of a note.');
    });
  },
};

function parseItem(text: string): Item {
  const whole = `\n\n${text.trimEnd()}`;
  const foot = whole.lastIndexOf('\n\n');
  const pairs = whole
    .slice(foot + 2)
    .split('\n')
    .map((line) => /^(\w+): ?(.*)$/.exec(line)?.slice(1) ?? []);
  const [title = '', ...body] = whole.slice(2, Math.max(2, foot)).split('\n');
  return {
    title,
    body: body.join('\n'),
    fields: Object.fromEntries(pairs.filter((pair) => pair.length > 0)),
  };
}

function libraryOf(all: Item[], context: ReadContext): Library {
  const items = new Map(all.map((item) => [item.fields.id ?? '', item]));
  const tagsByNote = new Map<string, string[]>();
  for (const { fields } of all.filter((item) => item.fields.type_ === TYPES.noteTag)) {
    const [note, tag] = [fields.note_id ?? '', items.get(fields.tag_id ?? '')?.title ?? ''];
    tagsByNote.set(note, [...(tagsByNote.get(note) ?? []), tag]);
  }
  const files = new Map(context.files.all.map((file) => [RESOURCE_PATH.exec(file.path)?.[1] ?? '', file]));
  return { items, tagsByNote, files };
}

/** From the note's own notebook outwards. */
function notebooksOf(note: Item, { items }: Library): Item[] {
  const notebooks: Item[] = [];
  let parent = items.get(note.fields.parent_id || 'none');
  while (parent && !notebooks.includes(parent)) {
    notebooks.push(parent);
    parent = items.get(parent.fields.parent_id || 'none');
  }
  return notebooks;
}

function addNote(note: Item, library: Library, document: Document, context: ReadContext): void {
  const { fields } = note;
  const where = note.title || document.path;
  const notebooks = notebooksOf(note, library);
  if ([note, ...notebooks].some((item) => instantOf(item.fields.deleted_time) !== null)) {
    context.skip(where, 'It is in the trash.');
    return;
  }
  // The user can change the first of these, and an import into Joplin keeps it.
  const created = instantOf(fields.user_created_time) ?? instantOf(fields.created_time);
  if (fields.is_conflict === '1')
    context.warn(where, 'Joplin kept it as a conflicting copy of another note.');
  const completed = instantOf(fields.todo_completed);
  context.add(document, where, {
    ...contentOf(note, library),
    title: note.title,
    when: wallClockAt(created),
    createdAt: isoOf(created),
    editedAt: isoOf(instantOf(fields.user_updated_time) ?? instantOf(fields.updated_time)),
    sourceId: fields.id,
    isIdUnique: true,
    journal:
      notebooks
        .map(({ title }) => title)
        .reverse()
        .join(' / ') || 'Joplin',
    tags: library.tagsByNote.get(fields.id ?? ''),
    place: placeOf('', fields.latitude, fields.longitude),
    extra: unmapped({
      author: fields.author,
      source: fields.source_url,
      todo: fields.is_todo === '1' ? (completed === null ? 'open' : 'done') : null,
      due: isoOf(instantOf(fields.todo_due)),
      completed: isoOf(completed),
    }),
  });
}

function contentOf({ body, fields }: Item, { items, files }: Library): Entry {
  const attachments = new Attachments();
  const follow = (link: string, isShown: boolean): string | undefined => {
    const [match] = link.matchAll(ITEM_LINK);
    const id = match?.[1];
    if (!id) return undefined;
    const item = items.get(id);
    // A link to another note keeps its words.
    if (item ? item.fields.type_ !== TYPES.resource : !isShown && !files.has(id)) return '';
    const { mime = '', filename, encryption_applied, encryption_blob_encrypted } = item?.fields ?? {};
    const name = filename || item?.title || id;
    const isEncrypted = encryption_applied === '1' || encryption_blob_encrypted === '1';
    const file = isEncrypted ? undefined : files.get(id);
    return attachments.add(file, extensionOf(name) ? name : name + extensionFor(mime), mime);
  };
  const text =
    fields.markup_language === HTML_MARKUP ? htmlToText(body, { embed: follow }) : resolveLinks(body, follow);
  // Reference-style links and HTML other than pictures name files too.
  for (const [link] of body.matchAll(ITEM_LINK)) follow(link, false);
  return {
    text: text.replace(/^&nbsp;$/gm, ''),
    attachments,
    ...(body.trim() === '' && { markup: 'plain' }),
  };
}
