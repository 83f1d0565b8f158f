import type { Memory } from './memory.ts';

/** A text with the way to read it. */
export type Written = Pick<Memory, 'text' | 'markup'>;

/** Places one of the entry's files. It is the only syntax that plain text has. */
export const FILE_LINK = /!\[([^[\]\\\n]{0,300})\]\((attachment:[\w-]{1,100})\)/g;

// Parsers take time that grows with the square of the last two, and overflow the stack.
export const LONGEST_MARKDOWN_CHARS = 1_000_000;
export const DEEPEST_NESTING = 32;
export const MOST_SIGNS_IN_PARAGRAPH = 500;

const MARKER = String.raw`(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])`;
const TOO_DEEP = new RegExp(
  String.raw`^(?:(?:[ \t]*${MARKER}){${DEEPEST_NESTING + 1}}|(?:\t| {4}){${DEEPEST_NESTING}}[ \t]*${MARKER})`,
);
/** A blank line, or a row of dashes or stars drawn across the page. */
const DIVIDER = /^[-*_\s]{0,200}$/;
const BLOCK_START = /^[ \t>]*(?:(?:[-*+]|\d{1,9}[.)]|#{1,6})[ \t]|\|)/;
const INLINE_SIGN = /[*_~[\]]/g;

export function isPastLimits(markdown: string): boolean {
  if (markdown.length > LONGEST_MARKDOWN_CHARS) return true;
  let signs = 0;
  for (const line of markdown.split(/\r\n?|\n/)) {
    const isDivider = DIVIDER.test(line);
    if (isDivider || BLOCK_START.test(line)) signs = 0;
    if (isDivider) continue;
    signs += line.match(INLINE_SIGN)?.length ?? 0;
    if (signs > MOST_SIGNS_IN_PARAGRAPH || TOO_DEEP.test(line)) return true;
  }
  return false;
}

/** Ask this before parsing: it also holds for Markdown that would freeze a parser. */
export function showsAsTyped({ text, markup }: Written): boolean {
  return markup === 'plain' || isPastLimits(text);
}

/** A link that is no more than words in brackets, such as “[laughs](really)”. */
export function isAside(url: string): boolean {
  return !/[:/.#]/.test(url);
}
