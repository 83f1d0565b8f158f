/** What the Markdown writer and its reader agree on. */

import type { Written } from '../diary/markup.ts';
import { plainTextOf, withEscapes } from './text/escapes.ts';

export const ATTACHMENTS_FOLDER = 'attachments';

/** An attachment as an entry's front matter lists it. */
export interface ListedFile {
  name: string;
  type: string;
  /** From the entry's folder, as its text links to it. */
  link: string;
  /** The text does not show it, so a link is added below. */
  below?: true;
  transcript?: unknown;
}

/** Shows the files that the text does not, so that they can be reached in other editors. */
export function footerOf(files: ListedFile[]): string {
  return files
    .filter(({ below }) => below)
    .map(({ link }) => `\n\n![](${link})`)
    .join('');
}

/** Markdown joins lines unless they end in two spaces, and takes an indented line for code. */
const LINE_BREAK = /(?<=[^\r\n])(?=\r?\n[^\r\n])/g;
const ADDED_BREAK = /(?<=[^\r\n]) {2}(?=\r?\n[^\r\n])/g;
const INDENT = /^[ \t]/gm;
const ADDED_INDENT = /^&#(32|9);/gm;

/** An entry's text as Markdown that any viewer shows as this app does. */
export function bodyOf({ text, markup }: Written): string {
  if (markup !== 'plain') return text;
  return withEscapes(text)
    .replace(INDENT, (space) => `&#${space.charCodeAt(0)};`)
    .replace(LINE_BREAK, '  ');
}

/** Undoes `bodyOf` for a plain entry. One that was given formatting in another editor has become Markdown. */
export function fromPlainBody(body: string): Written {
  const text = plainTextOf(
    body
      .replace(ADDED_BREAK, '')
      .replace(ADDED_INDENT, (_, code: string) => String.fromCharCode(Number(code))),
  );
  return text === null ? { text: body, markup: undefined } : { text, markup: 'plain' };
}
