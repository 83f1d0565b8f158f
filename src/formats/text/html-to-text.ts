import type { Draft } from '../types.ts';
import { withEscapes } from './escapes.ts';
import { type HtmlElement, type HtmlNode, isElement, parseHtml, rawTextOf, wordsOf } from './html.ts';
import { Page } from './page.ts';

export interface HtmlRules {
  /** Markdown to stand for an element and all in it, or undefined to treat it as usual. With a line break, it is a block. */
  replace?(element: HtmlElement): string | undefined;
  /** Markdown for a picture, recording or file that lies in the export; undefined if it is no such thing. */
  embed?(link: string, isShown: boolean): string | undefined;
}

const UNSEEN = new Set('head title style script template noscript svg object iframe select'.split(' '));
const PARAGRAPHS = new Set('p section article header footer figure details dl address'.split(' '));
const LINES = new Set('div dt dd summary figcaption caption nav aside center tr td th'.split(' '));
const EMBEDS = new Set('img video audio source embed'.split(' '));
const WEB_LINK = /^(?:https?:|mailto:)/i;

/** Keeps paragraphs, headings, lists, checkboxes, quotes, tables and links, as Markdown. Drops styling. */
export function htmlToText(html: string | HtmlNode[], rules: HtmlRules = {}): string {
  return pageOf(html, rules).toMarkdown();
}

/** The same for an entry's whole text, except that mere paragraphs are plain text where Markdown would need escapes. */
export function htmlToBody(html: string | HtmlNode[], rules: HtmlRules = {}): Pick<Draft, 'text' | 'markup'> {
  const page = pageOf(html, rules);
  const [text, literal] = [page.toMarkdown(), page.toLiteral()];
  return text === literal || page.hasStructure ? { text } : { text: literal, markup: 'plain' };
}

function pageOf(html: string | HtmlNode[], rules: HtmlRules): Page {
  const page = new Page();
  writeNodes(typeof html === 'string' ? parseHtml(html) : html, page, rules);
  return page;
}

function writeNodes(nodes: HtmlNode[], page: Page, rules: HtmlRules): void {
  for (const node of nodes) {
    if (isElement(node)) writeElement(node, page, rules);
    else page.words(rawTextOf(node));
  }
}

function writeElement(element: HtmlElement, page: Page, rules: HtmlRules): void {
  const { name, children, attribs } = element;
  if (UNSEEN.has(name)) return;
  const replacement = rules.replace?.(element);
  const inner = (): string => htmlToText(children, rules);

  if (replacement?.includes('\n')) page.block(replacement.trim());
  else if (replacement !== undefined) page.markdown(replacement);
  else if (name === 'br') page.lineBreak();
  else if (name === 'hr') page.block('---');
  else if (name === 'ul' || name === 'ol') page.block(listText(element, rules));
  else if (name === 'li') page.block(itemText(element, '-', rules), 1);
  else if (name === 'table') page.block(tableText(element, rules));
  else if (name === 'blockquote') page.block(inner().replace(/^(?=[\s\S])/gm, '> '));
  else if (name === 'pre') page.block(codeText(element));
  else if (/^h[1-6]$/.test(name)) page.block(headingText(Number(name[1]), inner()));
  else if (name === 'input' && attribs.type === 'checkbox')
    page.markdown('checked' in attribs ? '[x] ' : '[ ] ');
  else if (EMBEDS.has(name) && attribs.src) page.markdown(embedText(attribs.src, attribs.alt, rules));
  else if (name === 'a' && attribs.href) writeLink(element, attribs.href, page, rules);
  else {
    const breaks = PARAGRAPHS.has(name) ? 2 : Number(LINES.has(name));
    page.gap(breaks);
    writeNodes(children, page, rules);
    page.gap(breaks);
  }
}

function headingText(level: number, text: string): string {
  return text && `${'#'.repeat(level)} ${text.replace(/\n+/g, ' ')}`;
}

function codeText(element: HtmlElement): string {
  const hasMarkup = element.children.some((child) => isElement(child) && child.name !== 'code');
  const code = hasMarkup ? pageOf(element.children, {}).toLiteral() : rawTextOf(element).trimEnd();
  return code && `\`\`\`\n${code}\n\`\`\``;
}

/** A picture on the web becomes a link, so that reading the entry loads nothing. */
function embedText(source: string, description: string | undefined, rules: HtmlRules): string {
  if (WEB_LINK.test(source)) return `[${linkWords(description || 'Picture')}](${linkTarget(source)})`;
  return rules.embed?.(source, true) ?? '';
}

function writeLink(element: HtmlElement, target: string, page: Page, rules: HtmlRules): void {
  const words = wordsOf(element);
  if (WEB_LINK.test(target) && words !== '' && words !== target) {
    const raw = rawTextOf(element);
    const [before, after] = [/^\s/.test(raw) ? ' ' : '', /\s/.test(raw.slice(-1)) ? ' ' : ''];
    page.markdown(`${before}[${linkWords(words)}](${linkTarget(target)})${after}`);
    return;
  }
  if (!WEB_LINK.test(target)) rules.embed?.(target, false);
  writeNodes(element.children, page, rules);
}

function linkWords(words: string): string {
  return withEscapes(words).replace(/(?<!\\)[[\]]/g, '\\$&');
}

function linkTarget(address: string): string {
  return address.replace(/[ ()]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
}

function listText(list: HtmlElement, rules: HtmlRules): string {
  let number = Number(list.attribs.start) || 1;
  const lines = list.children.map((child) => {
    // Evernote puts a nested list beside its item, not inside it.
    if (!isElement(child) || child.name !== 'li') return htmlToText([child], rules).replace(/^(?=.)/gm, '  ');
    return itemText(child, list.name === 'ol' ? `${number++}.` : '-', rules);
  });
  return lines.filter(Boolean).join('\n');
}

function itemText(item: HtmlElement, bullet: string, rules: HtmlRules): string {
  const text = htmlToText(item.children, rules).replace(/\n+/g, `\n${' '.repeat(bullet.length + 1)}`);
  const checked = /--en-checked:\s*(true|false)/.exec(item.attribs.style ?? '')?.[1];
  const box = checked === undefined ? '' : `[${checked === 'true' ? 'x' : ' '}] `;
  return text && `${bullet} ${box}${text}`;
}

function tableText(table: HtmlElement, rules: HtmlRules): string {
  const cellsOf = (row: HtmlElement): string[] =>
    row.children.filter(isElement).map((cell) => htmlToText(cell.children, rules));
  const rows = table.children
    .filter(isElement)
    .flatMap((part) => (/^t(?:head|body|foot)$/.test(part.name) ? part.children.filter(isElement) : [part]))
    .map((row) => (row.name === 'tr' ? cellsOf(row) : [htmlToText(row.children, rules)]))
    .filter((cells) => cells.some(Boolean));
  const width = rows.reduce((widest, cells) => Math.max(widest, cells.length), 0);
  // One column, or one row, is a page's layout rather than a table.
  if (width < 2 || rows.length < 2) return rows.flat().filter(Boolean).join('\n\n');
  const lines = rows.map((cells) => cells.map((cell) => cell.replace(/\n+/g, ' ').replaceAll('|', '\\|')));
  lines.splice(
    0,
    1,
    Array.from({ length: width }, (_, index) => lines[0]?.[index] ?? ''),
    Array(width).fill('---'),
  );
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
