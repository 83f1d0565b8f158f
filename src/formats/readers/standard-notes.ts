import { instantOf, isoOf, wallClockAt } from '../dates/instants.ts';
import { perDocument, type Reader } from '../reading/context.ts';
import type { Entry } from '../reading/draft.ts';
import { refusal } from '../refusal.ts';
import { looksLikeHtml } from '../text/html.ts';
import { htmlToText } from '../text/html-to-text.ts';
import {
  type Fields,
  fieldsOf,
  isFields,
  isYes,
  listOf,
  parseJson,
  textOf,
  unmapped,
} from '../text/values.ts';
import { wholeJson } from './broken-json.ts';

const INLINE_NODES = /^(?:text|link|autolink|hashtag|code-highlight|mark|tab|linebreak)$/;

export const standardNotes: Reader = {
  format: { id: 'standard-notes', label: 'Standard Notes' },

  async recognises(document) {
    if (document.name === 'Standard Notes Backup and Import File.txt') return true;
    return listOf(fieldsOf(await document.json()).items).some((item) => 'content_type' in fieldsOf(item));
  },

  read: perDocument(async (document, context) => {
    context.claim(({ path }) => path.startsWith(`${document.folder}Items/`));
    const items = listOf(fieldsOf(await wholeJson(document)).items).map(fieldsOf);
    const notes = items.filter((item) => item.content_type === 'Note');
    if (items.some(isEncrypted) && !notes.some((note) => isFields(note.content))) {
      throw refusal(
        `“${document.name}” is an encrypted backup. In Standard Notes, download a decrypted backup and import that.`,
      );
    }
    const tags = tagsByNote(items);
    await context.eachEntry(document, notes, (note) => entryOf(note, tags.get(textOf(note.uuid)) ?? []));
  }),
};

function isEncrypted(item: Fields): boolean {
  return typeof item.content === 'string' && item.content !== '';
}

/** Tags point at notes, not the reverse. */
function tagsByNote(items: Fields[]): Map<string, string[]> {
  const tags = new Map<string, string[]>();
  for (const item of items.filter((one) => one.content_type === 'Tag' && !isYes(one.deleted))) {
    const { title, references } = fieldsOf(item.content);
    for (const uuid of listOf(references).map((reference) => textOf(fieldsOf(reference).uuid))) {
      tags.set(uuid, [...(tags.get(uuid) ?? []), textOf(title)]);
    }
  }
  return tags;
}

function entryOf(note: Fields, tags: string[]): Entry | string {
  const content = fieldsOf(note.content);
  if (isYes(note.deleted) || isYes(content.trashed)) return 'It is in the trash.';
  if (isEncrypted(note)) return 'It is encrypted.';
  // The secrets of two-factor sign-in have no place in a diary.
  if (content.noteType === 'authentication') return 'It holds sign-in codes.';
  const app = fieldsOf(fieldsOf(content.appData)['org.standardnotes.sn']);
  const created = instantOf(note.created_at) ?? instantOf(note.created_at_timestamp, 'µs');
  return {
    title: textOf(content.title),
    text: textOfNote(content),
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

function textOfNote(content: Fields): string {
  const text = textOf(content.text);
  const editor = text.startsWith('{') ? fieldsOf(parseJson(text)) : {};
  if (isFields(editor.root)) return editorText(editor.root);
  if (Array.isArray(editor.groups)) return editor.groups.map(fieldsOf).map(taskGroupText).join('\n\n');
  const isHtml =
    content.noteType === 'rich-text' ||
    (content.noteType !== 'code' && text.startsWith('<') && looksLikeHtml(text));
  return isHtml ? htmlToText(text) : text;
}

function taskGroupText({ name, tasks }: Fields): string {
  const items = listOf(tasks)
    .map(fieldsOf)
    .map((task) => `- [${isYes(task.completed) ? 'x' : ' '}] ${textOf(task.description)}`);
  return [textOf(name), ...items].join('\n');
}

/** The words of a node of the Super editor, as Markdown. */
function editorText(node: Fields): string {
  if (node.type === 'linebreak') return '\n';
  const children = listOf(node.children).map(fieldsOf);
  const isInline = children.every(({ type }) => INLINE_NODES.test(textOf(type)) || type === undefined);
  const joint = isInline
    ? ''
    : ({ list: '\n', listitem: '\n', tablerow: ' | ' }[textOf(node.type)] ?? '\n\n');
  const text = textOf(node.text) + children.map(editorText).filter(Boolean).join(joint);
  if (text === '') return '';
  if (node.type === 'heading') return `${'#'.repeat(Number(/\d/.exec(textOf(node.tag))?.[0] ?? 2))} ${text}`;
  if (node.type === 'quote') return `> ${text}`;
  if (node.type === 'link' && textOf(node.url)) return `[${text}](${textOf(node.url)})`;
  if (node.type !== 'listitem') return text;
  if (children[0]?.type === 'list') return text.replace(/^/gm, '  ');
  return typeof node.checked === 'boolean' ? `- [${node.checked ? 'x' : ' '}] ${text}` : `- ${text}`;
}
