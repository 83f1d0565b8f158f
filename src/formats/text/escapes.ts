import { FILE_LINK } from '../../diary/markup.ts';

/** After any markers of the quotes and lists that the line is in. */
const LINE_START = String.raw`(?<=^(?:[ \t>]|[-*+] |\d{1,9}[.)] ){0,40}`;
const WORD = String.raw`[\p{L}\p{N}]`;

/** Each character that GitHub's or Obsidian's Markdown could take for syntax where it stands. */
const SIGNS = [
  '[*`~]',
  String.raw`\\(?![\p{L}\p{N}])`,
  `_(?:(?<!${WORD}_)|(?!${WORD}))`,
  String.raw`\[(?=[[^]|[ xX]\])|\](?=[(:])|!(?=\[)`,
  String.raw`<(?=[A-Za-z/!?]|[^\s<>]{1,100}@)|&(?=#?\w{1,32};)`,
  String.raw`=(?==)|%(?=%)|\$(?=[^$\n]{0,500}\$)`,
  String.raw`(?:[>|=]|#(?=#{0,5}(?:\s|$))|\+(?=\s|$)|-(?=[-\s|:]|$)|:(?=-))${LINE_START}.)`,
  String.raw`[.)](?=\s|$)${LINE_START}\d{1,9}.)`,
].join('|');

/** A viewer that links a bare address would show the backslashes in it, so such an address is broken up. */
const ADDRESS_START = String.raw`(?::(?=//)|\.(?<=[wW]{3}\.))(?=\S{0,500}?(?:${SIGNS}))`;
const TO_ESCAPE = new RegExp(`${FILE_LINK.source}|${SIGNS}|${ADDRESS_START}`, 'gmu');
const ESCAPE = /\\([!-/:-@[-`{-~])/g;

/** Markdown that reads as this plain text does, with no more backslashes than it needs. */
export function withEscapes(plain: string): string {
  return plain.replace(TO_ESCAPE, (match) => (match.length > 1 ? match : `\\${match}`));
}

/** One pass, so that a doubled backslash leaves one. */
export function withoutEscapes(markdown: string): string {
  return markdown.replace(ESCAPE, '$1');
}

/** Keeps a backslash only where the character after it would otherwise be syntax. */
export function withFewestEscapes(markdown: string): string {
  const bare = withoutEscapes(markdown);
  if (bare === markdown) return markdown;
  const signs = new Set(Array.from(bare.matchAll(TO_ESCAPE), ({ index }) => index));
  let passed = 0;
  return markdown.replace(ESCAPE, (escaped, sign: string, at: number) =>
    signs.has(at - passed++) ? escaped : sign,
  );
}

/** The plain text that says the same, or null if the Markdown has formatting. */
export function plainTextOf(markdown: string): string | null {
  const bare = withoutEscapes(markdown);
  return withEscapes(bare) === markdown ? bare : null;
}

export function taskItem(words: string, isDone: boolean): string {
  return `- [${isDone ? 'x' : ' '}] ${withEscapes(words)}`;
}
