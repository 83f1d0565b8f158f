import { type Entry, splitHeading } from '../reading/draft.ts';
import { plainTextOf, withFewestEscapes, withoutEscapes } from '../text/escapes.ts';

/** Code and the targets of links, where Day One escapes as it does anywhere, but a backslash would be kept. */
const VERBATIM = /\\[\s\S]|(^```[\s\S]{0,20000}?^```|`[^`\n]+`|\]\([^()\s]+\))/gm;

/** Stands for a backslash in code while those in the prose are weighed. No entry's text keeps this character. */
const BACKSLASH = '\uFEFF';

/** Day One puts a backslash before most punctuation. Only those that keep a sign from being syntax stay. */
export function tidyEscapes(markdown: string): string {
  if (!markdown.includes('\\')) return markdown;
  const prose = markdown
    .replaceAll(BACKSLASH, '')
    .replace(VERBATIM, (whole, verbatim?: string) =>
      verbatim ? withoutEscapes(verbatim).replaceAll('\\', BACKSLASH) : whole,
    );
  return withFewestEscapes(prose).replaceAll(BACKSLASH, '\\');
}

/** An entry that has escapes and no formatting becomes plain text, and so needs none. */
export function titleAndText(markdown: string): Entry {
  const { title, text } = splitHeading(markdown, 3);
  const plain = plainTextOf(text);
  const heading = title && withoutEscapes(title);
  // A title with nothing under it becomes the text.
  const hasEscapes = text.trim() ? plain !== text : heading !== title;
  return plain !== null && hasEscapes
    ? { title: heading, text: plain, markup: 'plain' }
    : { title: heading, text };
}
