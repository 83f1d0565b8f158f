import { type InlineRule, rewriteInline, rewriteLine, tableLines } from './literal.ts';

/** What sets one of Markdown's cousins apart. They share their tables, and the shape of their lists. */
export interface Dialect {
  inline: InlineRule[];
  /** Captures the indent, the bullet and the words. */
  listItem: RegExp;
  bullet(written: string): string;
  /** Markdown for a line that is a block by itself, such as a heading; undefined for any other. */
  block(line: string): string | undefined;
  /** If the line opens a stretch that is not to be touched, what closes it. */
  verbatimEnd(line: string): RegExp | null;
}

const TABLE_ROW = /^\s*\|.*\|\s*$/;
const TABLE_RULE = /^\s*\|[-+|]+\s*$/;

export function toMarkdown(source: string, dialect: Dialect): string {
  const lines = source.split('\n');
  const markdown: string[] = [];
  let indents: number[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? '';
    const end = dialect.verbatimEnd(line);
    const until = (isOver: (next: string) => boolean): string[] => {
      const start = index + 1;
      while (index + 1 < lines.length && !isOver(lines[index + 1] ?? '')) index += 1;
      return lines.slice(start, index + 1);
    };
    const block = end ? undefined : dialect.block(line);
    const [, indent = '', bullet, words = ''] = dialect.listItem.exec(line) ?? [];

    if (end) {
      markdown.push('````', until((next) => end.test(next)).join('\n'), '````');
      index += 1;
    } else if (block !== undefined) markdown.push(block);
    else if (TABLE_ROW.test(line) || TABLE_RULE.test(line)) {
      const rows = [line, ...until((next) => !TABLE_ROW.test(next) && !TABLE_RULE.test(next))];
      const cells = rows.filter((row) => !TABLE_RULE.test(row)).map((row) => cellsOf(row, dialect));
      if (cells.length > 0) markdown.push('', tableLines(cells).join('\n'), '');
    } else if (bullet) {
      indents = [...indents.filter((outer) => outer < indent.length), indent.length];
      const [box = ''] = /^\[[ Xx-]\] /.exec(words) ?? [];
      const item = box.toLowerCase().replace('-', ' ') + rewriteLine(words.slice(box.length), dialect.inline);
      markdown.push(`${'   '.repeat(indents.length - 1)}${dialect.bullet(bullet)} ${item}`);
    } else {
      const isAfterList = indents.length > 0 && line.trim() !== '' && line.search(/\S/) <= (indents[0] ?? 0);
      if (isAfterList && markdown.at(-1) !== '') markdown.push('');
      if (isAfterList) indents = [];
      markdown.push(rewriteLine(line, dialect.inline));
    }
  }
  return markdown.join('\n');
}

function cellsOf(row: string, { inline }: Dialect): string[] {
  const cells = row
    .trim()
    .replace(/^\|\|?/, '')
    .slice(0, -1)
    .split('|');
  return cells.map((cell) => rewriteInline(cell.trim(), inline));
}
