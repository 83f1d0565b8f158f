import type { Entry } from '../reading/draft.ts';
import { taskItem, withEscapes } from '../text/escapes.ts';
import { looksLikeHtml } from '../text/html.ts';
import { htmlToBody } from '../text/html-to-text.ts';
import {
  type Fields,
  fieldsOf,
  isFields,
  isYes,
  listOf,
  parseJson,
  recordsOf,
  textOf,
} from '../text/values.ts';

const INLINE_NODES = /^(?:text|link|autolink|hashtag|code-highlight|mark|tab|linebreak|snbubble)$/;
const MARKDOWN_EDITOR = /markdown|task/i;
const JOINTS: Record<string, string> = { list: '\n', listitem: '\n', tablerow: ' | ' };

/** What becomes of the things in a note that are not words. Those that return text give Markdown. */
export interface Embeds {
  uploaded(uuid: string): string;
  /** Its source is a `data:` address. */
  inline(source: string, name?: string): string;
  leaveOut(kind: string): void;
}

/** Each of the app's editors stores a note in its own way. */
export function bodyOfNote(content: Fields, embeds: Embeds): Pick<Entry, 'text' | 'markup'> {
  const text = textOf(content.text);
  const editor = text.startsWith('{') ? fieldsOf(parseJson(text)) : {};
  if (isFields(editor.root)) return { text: superText(editor.root, embeds) };
  if (Array.isArray(editor.groups))
    return { text: editor.groups.map(fieldsOf).map(taskGroupText).join('\n\n') };
  if (Array.isArray(editor.sheets))
    return { text: editor.sheets.map(fieldsOf).map(sheetText).join('\n\n'), markup: 'plain' };
  const isHtml =
    content.noteType === 'rich-text' ||
    (content.noteType !== 'code' && text.startsWith('<') && looksLikeHtml(text));
  if (isHtml)
    return htmlToBody(text, { embed: (link, isShown) => (isShown ? embeds.inline(link) : undefined) });
  const isMarkdown = MARKDOWN_EDITOR.test(textOf(content.noteType) + textOf(content.editorIdentifier));
  return isMarkdown ? { text } : { text, markup: 'plain' };
}

function taskGroupText({ name, tasks }: Fields): string {
  const items = recordsOf(tasks).map((task) => taskItem(textOf(task.description), isYes(task.completed)));
  return [withEscapes(textOf(name)), ...items].join('\n');
}

function sheetText({ name, rows }: Fields): string {
  const lines = listOf(rows).map((row) =>
    listOf(fieldsOf(row).cells)
      .map((cell) => textOf(fieldsOf(cell).value))
      .join('\t'),
  );
  return [textOf(name), ...lines].join('\n');
}

function literalText(node: Fields): string {
  if (node.type === 'linebreak') return '\n';
  return textOf(node.text) + recordsOf(node.children).map(literalText).join('');
}

/** A node of the Super editor, as Markdown. */
function superText(node: Fields, embeds: Embeds): string {
  if (node.type === 'linebreak') return '\n';
  if (node.type === 'code') return `\`\`\`\n${literalText(node)}\n\`\`\``;
  if (!Array.isArray(node.children))
    return 'text' in node ? withEscapes(textOf(node.text)) : embedText(node, embeds);
  const children = withTextJoined(node.children.map(fieldsOf));
  const isInline = children.every(({ type }) => INLINE_NODES.test(textOf(type)) || type === undefined);
  const text = children
    .map((child) => superText(child, embeds))
    .filter(Boolean)
    .join(isInline ? '' : (JOINTS[textOf(node.type)] ?? '\n\n'));
  if (text === '') return '';
  if (node.type === 'heading') return `${'#'.repeat(Number(/\d/.exec(textOf(node.tag))?.[0] ?? 2))} ${text}`;
  if (node.type === 'quote') return `> ${text}`;
  if (node.type === 'link' && textOf(node.url)) return `[${text}](${textOf(node.url)})`;
  if (node.type !== 'listitem') return text;
  if (children[0]?.type === 'list') return text.replace(/^/gm, '  ');
  return typeof node.checked === 'boolean' ? `- [${node.checked ? 'x' : ' '}] ${text}` : `- ${text}`;
}

/** A change of style cuts a sentence into nodes, and its signs must be escaped together. */
function withTextJoined(nodes: Fields[]): Fields[] {
  const joined: Fields[] = [];
  for (const node of nodes) {
    const last = joined.at(-1);
    if (node.type !== 'linebreak' && !('text' in node)) joined.push(node);
    else if (last && 'text' in last) last.text = textOf(last.text) + literalText(node);
    else joined.push({ type: 'text', text: literalText(node) });
  }
  return joined;
}

function embedText(node: Fields, embeds: Embeds): string {
  const source = textOf(node.src);
  if (node.type === 'horizontalrule') return '---';
  if (node.type === 'snfile') return embeds.uploaded(textOf(node.fileUuid));
  if (node.type === 'youtube') return `https://www.youtube.com/watch?v=${textOf(node.videoID)}`;
  if (/^https?:/.test(source)) return `[${textOf(node.alt) || 'Picture'}](<${source}>)`;
  if (source) return embeds.inline(source, textOf(node.fileName));
  embeds.leaveOut(textOf(node.type));
  return '';
}
