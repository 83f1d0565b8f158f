import { withCodeBlocksAside } from './markdown.ts';
import type { Fields } from './values.ts';

const DRAWER =
  /^[ \t]*:(?:LOGBOOK|PROPERTIES):[ \t]*\n(?:(?![ \t]*:(?:LOGBOOK|PROPERTIES):).*\n){0,500}?[ \t]*:END:[ \t]*(?:\n|$)/gm;
const BOOKKEEPING =
  /^[ \t]*(?:- )?(?:id|collapsed|heading|background-color|public|logseq\.[\w.-]+|card-[\w-]+)::.*(?:\n|$)/gm;
const BLOCK_REFERENCE = / ?(?:\{\{embed )?\(\([\da-f-]{36}\)\)(?:\}\})?/g;
const OTHER_PROPERTY = /^([ \t]{0,40}(?:- )?[\p{L}_-]{1,40}):: /gmu;
const DETAIL = /^[ \t]*(?:- )?(tags|title|date|location|place|people)::[ \t]*(.*)(?:\n|$)/gim;

/** A page's own properties stand above its first words. */
const PAGE_PROPERTIES = /^(?:[ \t]*(?:- )?[\p{L}_-]{1,40}::.*(?:\n|$)|[ \t]*\n){0,200}/u;

/** Drops Logseq's bookkeeping, and lifts out the `name:: value` lines that are details of the whole page. */
export function splitOutlineProperties(page: string): { fields: Fields; body: string } {
  const fields: Record<string, string> = {};
  const { prose, restore } = withCodeBlocksAside(page);
  const cleaned = prose.replace(DRAWER, '').replace(BOOKKEEPING, '').replace(BLOCK_REFERENCE, '');
  const firstWordsAt = PAGE_PROPERTIES.exec(cleaned)?.[0].length ?? 0;
  const body = cleaned.replace(DETAIL, (line: string, name: string, value: string, at: number) => {
    const key = name.toLowerCase();
    const isList = key === 'tags' || key === 'people';
    const isOfBlock = at >= firstWordsAt && /^[\s-]/.test(line);
    if (!isList && (key in fields || isOfBlock)) return line;
    fields[key] = key in fields ? `${fields[key]}, ${value}` : value;
    return isOfBlock ? line : '';
  });
  return { fields, body: restore(body.replace(OTHER_PROPERTY, '$1: ')) };
}

/** Org's headings, settings and links in Markdown's spelling. */
export function orgToMarkdown(org: string): string {
  return org
    .replace(/^#\+(title|date|tags): */gim, '$1:: ')
    .replace(/^#\+(?:BEGIN|END)_(?:SRC|EXAMPLE).*$/gim, '```')
    .replace(/^\* +<?(.*?)>?$/gm, '# $1')
    .replace(/^\*(\*+)(?: +|$)/gm, (_, stars: string) => `${'  '.repeat(stars.length - 1)}- `)
    .replace(/^\*$/gm, '')
    .replace(/\[\[([^[\]\n]+)\]\[([^[\]\n]+)\]\]/g, '[$2]($1)');
}
