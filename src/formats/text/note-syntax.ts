import { roleOfName } from './field-names.ts';
import { outsideCode } from './markdown.ts';
import { unlinked } from './properties.ts';
import { type Fields, stringsIn } from './values.ts';

const BLOCK_ID = String.raw`\(\(([\da-f-]{36})\)\)`;
const LABELLED_BLOCK = new RegExp(String.raw`\[([^[\]\n]+)\]\(${BLOCK_ID}\)`, 'g');
const SHOWN_BLOCK = new RegExp(String.raw`\{\{embed ${BLOCK_ID} ?\}\}|${BLOCK_ID}`, 'g');
const SHOWN_PAGE = /\{\{embed (\[\[[^[\]\n]+\]\]) ?\}\}/g;
const VIDEO = /\{\{(?:youtube|video|vimeo|tweet) (https?:[^\s{}]+) ?\}\}/g;
const VIDEO_ID = /\{{2,3}youtube ([\w-]{11})\}{2,3}/g;
/** Logseq's clock readings, and how it lays out a query's table. */
const BOOKKEEPING = /^[ \t]*(?:[\w-]+:: \d{13}|query-[\w-]+::.*)[ \t]*(?:\n|$)/gm;
const LONG_ADDRESS = /^https?:\/\/([^\s/]+)[^\s()]{40,}$/;
const ORG_BLOCK =
  /^([ \t]*)(- )?#\+BEGIN_([A-Z]+)(.*)\n((?:(?![ \t]*(?:- )?#\+BEGIN_).*\n){0,500}?)[ \t]*#\+END_\3[ \t]*$/gim;
const CODE_BLOCKS = /^(?:src|example|query|export)$/;
/** Obsidian's mark at the end of a paragraph or on a line below it, and Logseq's property. */
const BLOCK_MARK = /(?:^|[ \t])\^([A-Za-z\d-]{4,40})$/gm;
const ID_PROPERTY = /^[ \t]*id:: ([\da-f-]{36})[ \t]*$/gm;
const LONGEST_BLOCK_CHARS = 600;

/** Of no interest to a reader. */
export const APP_PROPERTY = /^(?:u?id|cssclass(?:es)?|publish|permalink|banner.*)$/i;

function orgBlock(_: string, indent: string, bullet = '', name: string, rest: string, body: string): string {
  const kind = name.toLowerCase();
  const margin = indent + (bullet && '  ');
  if (CODE_BLOCKS.test(kind)) return `${indent}${bullet}\`\`\`${rest.trim()}\n${body}${margin}\`\`\``;
  const lines = body.trimEnd().split('\n');
  const quoted = [...(kind === 'quote' ? [] : [`[!${kind}]`]), ...lines.map((line) => line.trimStart())];
  return `${indent}${bullet}> ${quoted.join(`\n${margin}> `)}`;
}

/** Logseq's embeds, block references and admonitions as Obsidian spells them, and no marks of blocks. */
export function inOneDialect(markdown: string): string {
  return outsideCode(markdown.replace(ORG_BLOCK, orgBlock), (prose) =>
    prose
      .replace(LABELLED_BLOCK, '[[#^$2|$1]]')
      .replace(SHOWN_BLOCK, '![[#^$1$2]]')
      .replace(SHOWN_PAGE, '!$1')
      .replace(VIDEO, '$1')
      .replace(VIDEO_ID, 'https://youtu.be/$1')
      .replace(BOOKKEEPING, '')
      .replace(BLOCK_MARK, ''),
  );
}

/** The words of each block that has an id. */
export function blocksIn(markdown: string): Record<string, string> {
  const marks = [...markdown.matchAll(BLOCK_MARK), ...markdown.matchAll(ID_PROPERTY)];
  return Object.fromEntries(
    marks.map(({ 1: id = '', index }) => {
      const before = markdown.slice(Math.max(0, index - LONGEST_BLOCK_CHARS), index).trimEnd();
      const block = before.split(/(?:^|\n)[ \t]*[-*] |\n\n(?![ \t]*[-*] )/).at(-1) ?? '';
      const words = block.replace(/^[ \t]*[\w.-]+::.*$|^#+ /gm, '').replace(/\s+/g, ' ');
      return [id, unlinked(words).trim()];
    }),
  );
}

/** Front matter as a Markdown list, without what an entry shows anyway: its title, date and tags. */
export function propertiesList(fields: Fields): string {
  return Object.entries(fields)
    .filter(([name]) => !APP_PROPERTY.test(name))
    .filter(([name]) => !/^(?:title|date|time|created|edited|starred)$/.test(roleOfName(name) ?? ''))
    .filter(([name]) => !/^tags?$/i.test(name))
    .map(([name, value]) => [name, valuesOf(value).join(', ').replace(/\s+/g, ' ').trim()])
    .flatMap(([name, words]) => (words ? `- **${name}:** ${words}` : []))
    .join('\n');
}

function valuesOf(value: unknown): string[] {
  // YAML reads a link that has no quotation marks, [[Kyoto]], as a list in a list.
  const [inner] = Array.isArray(value) && value.length === 1 ? value : [];
  if (Array.isArray(inner) && inner.length === 1 && typeof inner[0] === 'string') return [`[[${inner[0]}]]`];
  if (Array.isArray(value)) return value.flatMap(valuesOf);
  return stringsIn(value).flatMap((text) => text.replace(LONG_ADDRESS, '[$1]($&)') || []);
}
