import { parseDate } from '../dates/date-text.ts';
import { instantOf, isoOf, wallClockAt } from '../dates/instants.ts';
import { baseName, extensionOf, folderOf, withoutExtension } from '../paths.ts';
import { Attachments, LinkedAttachments } from '../reading/attachments.ts';
import type { ReadContext, Reader } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import type { Entry } from '../reading/draft.ts';
import { taskItem, withEscapes } from '../text/escapes.ts';
import { type HtmlNode, parseHtml, select, wordsOf } from '../text/html.ts';
import { htmlToBody, htmlToText } from '../text/html-to-text.ts';
import { type Fields, fieldsOf, isYes, listOf, recordsOf, textOf, unmapped } from '../text/values.ts';

const FORMAT = { id: 'keep', label: 'Google Keep' };
const MAPPED = `title textContent textContentHtml listContent labels attachments isTrashed isPinned
  createdTimestampUsec userEditedTimestampUsec`.split(/\s+/);

export const keep: Reader = {
  format: FORMAT,

  async recognises(document) {
    const note = fieldsOf(await document.json());
    return 'userEditedTimestampUsec' in note || 'createdTimestampUsec' in note;
  },

  async read(documents, context) {
    await context.eachDocument(documents, async (document) => {
      const note = fieldsOf(await document.json());
      if (isYes(note.isTrashed)) context.skip(document.path, 'It is in the trash.');
      else context.add(document, document.path, entryOf(note, document, context));
    });
    const twins = new Set(documents.map(({ path }) => `${withoutExtension(path)}.html`));
    context.claim(({ path }) => twins.has(path));
    claimTakeoutPages(documents, context);
  },
};

/** Very old exports have only a page for each note, dated in the account's language. */
export const keepPages: Reader = {
  format: FORMAT,

  async recognises(document) {
    const page = document.extension === 'html' ? await document.text() : '';
    return page.includes('<div class="note') && page.includes('class="heading"');
  },

  async read(documents, context) {
    const headingOf = (page: HtmlNode[]): string => wordsOf(select(page, '.heading')[0]);
    const headings = await Promise.all(
      documents.map(async (document) => headingOf(parseHtml(await document.text()))),
    );
    const whenOf = context.settleDates('Google Keep', headings.map(parseDate));
    await context.eachDocument(documents, async (document) => {
      const page = parseHtml(await document.text());
      if (select(page, '.trashed').length > 0) return context.skip(document.path, 'It is in the trash.');
      const attachments = new LinkedAttachments(context.files, document.folder);
      context.add(document, document.path, {
        title: wordsOf(select(page, '.title')[0]),
        ...htmlToBody([...select(page, '.content'), ...select(page, '.attachments')], {
          embed: attachments.follow,
        }),
        when: whenOf(parseDate(headingOf(page)), document.path, headingOf(page)),
        tags: [...select(page, '.label-name'), ...select(page, '.label')].map(wordsOf),
        journal: FORMAT.label,
        attachments,
      });
    });
    claimTakeoutPages(documents, context);
  },
};

/** The list of labels beside the notes and the overview above them. Both have translated names. */
function claimTakeoutPages(notes: Document[], context: ReadContext): void {
  const folders = new Set(notes.map(({ folder }) => folder));
  const parents = new Set([...folders].map((folder) => folderOf(folder.slice(0, -1))));
  context.claim(({ path }) => {
    const folder = folderOf(path);
    if (extensionOf(path) === 'txt') return folders.has(folder) && (folder !== '' || path === 'Labels.txt');
    return extensionOf(path) === 'html' && folder !== '' && parents.has(folder);
  });
}

function bodyOf(note: Fields): Entry {
  const list = recordsOf(note.listContent)
    .filter((item) => textOf(item.text).trim() !== '')
    .map((item) => taskItem(textOf(item.text), isYes(item.isChecked)))
    .join('\n');
  const [words, html] = [textOf(note.textContent), textOf(note.textContentHtml)];
  if (list) return { text: `${withEscapes(words) || htmlToText(html)}\n\n${list}` };
  const body: Entry = words ? { text: words, markup: 'plain' } : htmlToBody(html);
  // A note shared from a browser may be nothing but its link.
  const links = listOf(note.annotations).map((annotation) => textOf(fieldsOf(annotation).url));
  return body.text ? body : { text: links.join('\n'), markup: 'plain' };
}

function entryOf(note: Fields, document: Document, context: ReadContext): Entry {
  const attachments = new Attachments();
  for (const { filePath, mimetype } of recordsOf(note.attachments)) {
    const file = context.files.find(document.folder, textOf(filePath));
    const isSound = textOf(mimetype).startsWith('audio/');
    attachments.add(file, baseName(file?.path ?? textOf(filePath)), isSound ? textOf(mimetype) : undefined);
  }
  const created = instantOf(note.createdTimestampUsec, 'µs');
  const edited = instantOf(note.userEditedTimestampUsec, 'µs');
  return {
    title: textOf(note.title),
    ...bodyOf(note),
    when: wallClockAt(created ?? edited),
    createdAt: isoOf(created ?? edited),
    editedAt: isoOf(edited),
    // Notes have no id, but no two are made in the same microsecond.
    sourceId: created === null ? document.name : textOf(note.createdTimestampUsec),
    isIdUnique: created !== null,
    tags: listOf(note.labels).map((label) => textOf(fieldsOf(label).name)),
    starred: isYes(note.isPinned),
    journal: FORMAT.label,
    attachments,
    extra: unmapped(note, MAPPED),
  };
}
