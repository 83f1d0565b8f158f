import { toMarkdown } from './light-markup.ts';
import { escapeWords, type InlineRule, linkTo, rewriteInline } from './literal.ts';
import type { FollowLink } from './markdown.ts';

const WEB = /^(?:https?|ftp|mailto):/i;

/** RedNotebook's markup: txt2tags, with its own spelling of pictures, links and colours. */
export function txt2tagsToMarkdown(source: string, follow: FollowLink): string {
  const inner = (text: string): string => rewriteInline(text, inline);
  const between = (sign: string, write: (words: string) => string): InlineRule => [
    new RegExp(String.raw`${sign}{2}(?!${sign})(\S|\S.{0,1000}?\S)${sign}{2}`, 'y'),
    (_, words) => write(words),
  ];
  const link = (_: string, words: string, address: string): string => {
    if (WEB.test(address)) return linkTo(address, inner(words));
    follow(address, false);
    return inner(words);
  };
  const inline: InlineRule[] = [
    [
      /\[""([^"]{1,500})""(\.\w{2,5})(?:\?\d+)?\]/y,
      (_, stem, extension) => picture(stem + extension, follow),
    ],
    [/\[([^[\]]{1,500}?) ""([^"]{1,2000})""\]/y, link],
    [/\[([^[\]]{1,500}?) (https?:\/\/[^\s\]]+)\]/y, link],
    [/\{([^{}|]{1,1000})\|color:[#\w]+\}/y, (_, words) => inner(words)],
    [/\\\\$/y, () => ''],
    between('`', (words) => `\`${words}\``),
    between('"', escapeWords),
    between('\\*', (words) => `**${inner(words)}**`),
    between('/', (words) => `*${inner(words)}*`),
    between('_', inner),
    // Between letters, two hyphens are somebody's dash.
    [/(?<![\p{L}\p{N}-])--(?!-)(\S|\S.{0,1000}?\S)--(?![\p{L}\p{N}])/uy, (_, words) => `~~${inner(words)}~~`],
  ];
  return toMarkdown(source, {
    inline,
    listItem: /^( *)([-+]) (.*)$/,
    bullet: (written) => (written === '+' ? '1.' : '-'),
    verbatimEnd: (line) => (line.trim() === '```' ? /^```\s*$/ : null),
    block(line) {
      if (/^[-=_]{20,}$/.test(line.trim())) return '\n---';
      const [, signs, words] = /^(={1,5})([^=].*?)\1$/.exec(line.trim()) ?? [];
      return signs && words ? `${'#'.repeat(signs.length)} ${inner(words.trim())}` : undefined;
    },
  });
}

function picture(address: string, follow: FollowLink): string {
  return WEB.test(address) ? linkTo(address, 'Picture') : (follow(address, true) ?? '');
}
