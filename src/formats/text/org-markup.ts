import { toMarkdown } from './light-markup.ts';
import { escapeWords, type InlineRule, linkTo, rewriteInline } from './literal.ts';
import type { FollowLink } from './markdown.ts';

const LINK = /\[\[([^[\]]{1,2000})\](?:\[([^[\]]{1,1000})\])?\]/;

/** A title has no markup, so a link in one leaves its words. */
export function withoutOrgLinks(text: string): string {
  return text.replace(new RegExp(LINK, 'g'), (_, target: string, words?: string) => words ?? target);
}

export function orgBodyToMarkdown(source: string, follow: FollowLink): string {
  const inner = (text: string): string => rewriteInline(text, inline);
  // Org's signs count only at the edges of words, so 2*3*4 and and/or are as typed.
  const between = (sign: string, write: (words: string) => string): InlineRule => [
    new RegExp(
      String.raw`(?<=^|[\s('"{-])${sign}(?!${sign})(\S|\S.{0,500}?\S)${sign}(?=$|[\s.,;:!?'")}[-])`,
      'y',
    ),
    (_, words) => write(words),
  ];
  const link = (_: string, target: string, words: string): string => {
    if (/^(?:https?|mailto):/i.test(target)) return words ? linkTo(target, inner(words)) : target;
    const isFile = /^(?:file:|attachment:|[.~]{0,2}\/)/.test(target);
    const shown = isFile ? follow(target.replace(/^(?:file|attachment):|::.*$/g, ''), !words) : undefined;
    return words ? inner(words) : shown || escapeWords(target.replace(/^\*|^file:|^attachment:/, ''));
  };
  const inline: InlineRule[] = [
    [new RegExp(LINK, 'y'), link],
    [/\\\\$/y, () => ''],
    between('[=~]', (words) => `\`${words}\``),
    between('\\*', (words) => `**${inner(words)}**`),
    between('/', (words) => `*${inner(words)}*`),
    between('_', inner),
    between('\\+', (words) => `~~${inner(words)}~~`),
  ];
  let isQuoted = false;
  return toMarkdown(source, {
    inline,
    listItem: /^([ \t]*)([-+]|(?<=[ \t])\*|\d{1,3}[.)]) (.*)$/,
    bullet: (written) => (/^\d/.test(written) ? written : '-'),
    verbatimEnd: (line) => (/^\s*#\+begin_(?:src|example)/i.test(line) ? /^\s*#\+end_/i : null),
    block(line) {
      const [, edge, kind] = /^\s*#\+(begin|end)_(\w+)/i.exec(line) ?? [];
      if (edge) {
        isQuoted = /^begin quote$/i.test(`${edge} ${kind}`);
        return '';
      }
      const [, stars, words = ''] = /^(\*+) (.*)$/.exec(line) ?? [];
      if (stars) return `${'#'.repeat(Math.min(6, stars.length))} ${inner(words)}`;
      if (isQuoted) return `> ${inner(line.trim())}`;
      const [label] = /^\s*#\+(?:caption|results):/i.exec(line) ?? [];
      if (label) return inner(line.slice(label.length).trim());
      return /^\s*-{5,}$/.test(line) ? '\n---' : undefined;
    },
  });
}
