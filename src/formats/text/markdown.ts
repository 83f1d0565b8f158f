import { addressOfTarget } from '../../diary/note-links.ts';
import { isMedia } from '../media-types.ts';
import { decodeLink } from '../paths.ts';

// Patterns, not an mdast parse: that takes about 70 times as long (6.5 ms against 0.1 ms for a note of 1,500
// characters), and knows neither tags nor wiki links.

/** Inline code and fenced blocks, in which nothing is a tag or a link. */
const CODE = /(^[ \t]{0,40}(?:- )?```[^`\n]*\n[\s\S]{0,20000}?^[ \t]{0,40}```|`[^`\n]+`)/m;
const HASH_TAG = /(?<=^|\s)#(?:\[\[([^[\]\n]+)\]\]|([\p{L}\p{M}\p{N}_][\p{L}\p{M}\p{N}_/-]*))/gu;
const WIKI_LINK = /(!?)\[\[([^[\]|\n]+)(?:\|([^[\]\n]*))?\]\]/g;
const LINK =
  /(!?)\[([^[\]\n]*)\]\((<[^<>\n]+>|(?:[^()\n"]|\([^()\n]*\))+?)(?: "[^"\n]*")?\)(?:\{:[^{}\n]*\})?/g;
const HTML_IMAGE = /<img\s[^<>]*?src=["']([^"'<>]+)["'][^<>]*>/gi;
const PAGE_FILE = /\.(?:md|markdown|org|txt)$/i;
/** Obsidian's own views, which only it can draw. */
const VIEW = /\.(?:base|canvas|excalidraw)$/i;

/** Markdown that shows a file of the export, empty if it is only attached, or undefined if the link is to no file. */
export type FollowLink = (link: string, isShown: boolean) => string | undefined;

export function outsideCode(text: string, change: (prose: string) => string): string {
  return text
    .split(CODE)
    .map((part, index) => (index % 2 === 0 ? change(part) : part))
    .join('');
}

/** The text with a mark in place of each fenced block, and the way to put the blocks back. */
export function withCodeBlocksAside(text: string): { prose: string; restore: (prose: string) => string } {
  const parts = text.split(CODE);
  // A noncharacter, which Unicode keeps for such use.
  const marked = parts.map((part, at) => (at % 2 === 1 && part.includes('\n') ? `\ufdd0${at}\ufdd0` : part));
  return {
    prose: marked.join(''),
    restore: (prose) => prose.replace(/\ufdd0(\d+)\ufdd0/g, (mark, at: string) => parts[Number(at)] ?? mark),
  };
}

export function withoutCode(text: string): string {
  return text
    .split(CODE)
    .filter((_, index) => index % 2 === 0)
    .join(' ');
}

/** Headings, numbers such as #12 and the fragments of addresses are not tags. */
export function hashTagsOf(text: string): string[] {
  return [...withoutCode(text).matchAll(HASH_TAG)]
    .map(([, spaced, word]) => spaced ?? word ?? '')
    .filter((tag) => /[\p{L}_]/u.test(tag));
}

function pageLink(bang: string, words: string, target: string): string {
  const [path = '', ...anchors] = target.replace(/\\$/, '').split('#');
  const name = path.trim().replace(PAGE_FILE, '');
  if (VIEW.test(name)) return `\`${words}\``;
  return `${bang}[${words}](${addressOfTarget({ name, anchor: anchors.at(-1)?.trim() ?? '' })})`;
}

/** Links to files become attachments, and links to the web stay. Links to other pages are kept, or become their words. */
export function resolveLinks(text: string, follow: FollowLink, { keepsPages = false } = {}): string {
  const wikiLink = (_: string, bang: string, target: string, shown?: string): string => {
    const [path = ''] = target.split('#');
    const embed = follow(path.replace(/\\$/, '').trim(), bang === '!');
    const words = shown || target.replace(/#\^.*/, '').replace(/^#/, '').replace('#', ' › ');
    if (keepsPages && embed === undefined) return pageLink(bang, words, target);
    return bang && embed !== undefined ? embed : words;
  };
  const link = (whole: string, bang: string, words: string, target: string): string => {
    const path = target.replace(/^<|>$/g, '').trim();
    const embed = follow(path, bang === '!');
    const page = /^\[\[(.+)\]\]$/.exec(path)?.[1] ?? (isPageFile(path) ? decodeLink(path) : null);
    if (keepsPages && page !== null) return pageLink(bang, words, page);
    if (embed === undefined)
      return /^(?:https?|mailto|tel|attachment):|^www\./i.test(path) || !isPage(path) ? whole : words;
    if (bang && embed) return embed.replace('![]', () => `![${words}]`);
    // Apps describe a file by its own name, which says nothing once the file is gone or listed below.
    return bang && isMedia(words) ? '' : words;
  };
  return outsideCode(text, (prose) =>
    prose
      .replace(LINK, link)
      .replace(HTML_IMAGE, (whole, source: string) => follow(source, true) ?? whole)
      .replace(WIKI_LINK, wikiLink),
  );
}

function isPageFile(path: string): boolean {
  return !/^(?:[a-z][a-z\d+.-]+:|www\.|\/\/)/i.test(path) && PAGE_FILE.test(path.replace(/#.*/, ''));
}

/** Another note, by its file or by its app's address. Anything else in brackets may be the writer's own words. */
function isPage(path: string): boolean {
  return /\.(?:md|html|csv|org)(?:#.*)?$|^[a-z][a-z\d]+:\/|^\[\[/i.test(path);
}
