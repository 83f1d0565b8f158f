import { withEscapes } from './escapes.ts';

/** A sticky pattern that begins at a sign, and the Markdown for what it matches. */
export type InlineRule = [RegExp, (...groups: string[]) => string];

const WEB_ADDRESS: InlineRule = [/https?:\/\/[^\s<>]+/y, (address) => address];

/** A link in plain text: its words, and its address if they do not already say it. */
export function withAddress(words: string, address: string): string {
  const bare = (text: string): string => text.trim().replace(/^(?:https?:\/\/|mailto:)|\/$/gi, '');
  const isTold = !/^(?:https?|mailto):/i.test(address) || words === '' || bare(address) === bare(words);
  return isTold ? words : `${words} (${address})`;
}

export function escapeWords(text: string, isLineStart = false): string {
  // After a comma, nothing is taken for the start of a heading or a list.
  return isLineStart ? withEscapes(text) : withEscapes(`,${text}`).slice(1);
}

/** Applies the first rule that fits at each sign, and escapes all that lies between. */
export function rewriteInline(text: string, rules: InlineRule[] = [], isLine = false): string {
  let [markdown, done] = ['', 0];
  for (const { index } of text.matchAll(/[!-/:-@[-`{-~]|https?:/g)) {
    if (index < done) continue;
    for (const [pattern, write] of [WEB_ADDRESS, ...rules]) {
      pattern.lastIndex = index;
      const match = pattern.exec(text);
      if (!match) continue;
      markdown +=
        escapeWords(text.slice(done, index), isLine && done === 0) +
        write(...Array.from(match, (group) => group ?? ''));
      done = index + match[0].length;
      break;
    }
  }
  return markdown + escapeWords(text.slice(done), isLine && done === 0);
}

/** The same for a line of prose, which must not turn into a heading, a list, a quotation, a rule or code. */
export function rewriteLine(line: string, rules: InlineRule[] = []): string {
  return rewriteInline(line.trim(), rules, true);
}

export function linkTo(address: string, label: string): string {
  return `[${label.replace(/(?<!\\)[[\]]/g, '\\$&')}](<${address.replace(/[<>]/g, encodeURIComponent)}>)`;
}

/** Cells are Markdown already. The first row serves as the header. */
export function tableLines(rows: string[][]): string[] {
  const width = rows.reduce((widest, cells) => Math.max(widest, cells.length), 0);
  const lineOf = (cells: string[]): string =>
    `| ${Array.from({ length: width }, (_, index) => (cells[index] ?? '').replaceAll('|', '\\|')).join(' | ')} |`;
  const [header = [], ...others] = rows;
  return [header, Array<string>(width).fill('---'), ...others].map(lineOf);
}

/** A source that turned out to use no markup at all is kept letter for letter. */
export function markdownOrPlain(source: string, markdown: string): { text: string; markup?: 'plain' } {
  const escaped = source.split('\n').map((line) => rewriteLine(line));
  return escaped.join('\n') === markdown ? { text: source, markup: 'plain' } : { text: markdown };
}
