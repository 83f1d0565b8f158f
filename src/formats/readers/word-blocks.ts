import type { SourceFile } from '../archive/source-file.ts';
import { isWholeDay } from '../dates/date-text.ts';
import { Attachments } from '../reading/attachments.ts';
import type { Entry } from '../reading/draft.ts';
import { readDatedLine } from '../text/date-headings.ts';
import { rewriteInline, rewriteLine, tableLines } from '../text/literal.ts';

const LONGEST_HEADER_CHARS = 60;

/** What a paragraph refers to or has anchored in it. A picture without a file is missing. */
export type Aside = { note: string } | { picture: string; file?: SourceFile };

export interface Paragraph {
  text: string;
  /** The words in bold that it begins with. */
  boldLead: string;
  heading?: number;
  item?: { depth: number; isOrdered: boolean };
  asides: Aside[];
}

/** A word processor's document is a run of these. A table is rows of cells. */
export type Block = Paragraph | { rows: Block[][][] };

export interface WordFile {
  blocks: Block[];
  /** What it holds that could not be kept, each as a sentence. */
  leftOut: string[];
}

/** A code that no text uses, since tildes could be the writer's own. */
const STRIKE = '\ufdd0';

/** Words that were crossed out say something else than they would without the line. */
export function struck(words: string): string {
  return words.replace(/\S(?:.*\S)?/g, (line) => STRIKE + line.replaceAll(STRIKE, '') + STRIKE);
}

export function withTildes(text: string): string {
  return text.replaceAll(STRIKE + STRIKE, '').replaceAll(STRIKE, '~~');
}

function paragraphsOf(blocks: Block[]): Paragraph[] {
  return blocks.flatMap((block) => ('rows' in block ? paragraphsOf(block.rows.flat(2)) : block));
}

/** On one line, for a table's cell or a footnote. */
function wordsIn(blocks: Block[]): string {
  const texts = paragraphsOf(blocks).map(({ text }) => text);
  return texts.join(' ').replace(/\s+/g, ' ').trim();
}

/** A footnote or a comment under its mark, and then whatever it refers to itself. */
export function asidesOfNote(lead: string, blocks: Block[]): Aside[] {
  return [{ note: lead + wordsIn(blocks) }, ...asidesIn(blocks)];
}

function asidesIn(blocks: Block[]): Aside[] {
  return paragraphsOf(blocks).flatMap(({ asides }) => asides);
}

function isDay(line: string): boolean {
  const date = readDatedLine(`# ${line}`)?.date;
  return date !== undefined && (isWholeDay(date) || (date.day !== null && date.month !== null));
}

/**
 * A document as lines that can be cut at their dates, with nothing escaped. It remembers which lines are
 * more than their letters, so that each entry can become Markdown if it has any, and plain text if not.
 */
export class WordText {
  readonly #lines: string[] = [];
  readonly #markdown = new Map<string, string>();
  readonly #unbolded = new Map<string, string>();
  readonly #asides = new Map<string, Aside>();
  #counts: number[] = [];
  readonly #hasDatedParagraphs: boolean;

  constructor(blocks: Block[]) {
    const loose = blocks.flatMap((block) => ('rows' in block ? [] : block));
    this.#hasDatedParagraphs = loose.some(({ text }) => readDatedLine(text)?.date.day);
    this.#write(blocks);
  }

  toString(): string {
    return this.#lines.join('\n');
  }

  /** For some of its lines. Footnotes go to the end. */
  entryOf(text: string): Entry {
    const attachments = new Attachments();
    const lines = text.split('\n').map((line) => this.#unbolded.get(line) ?? line);
    const isRich = lines.some((line) => this.#markdown.has(line) || line.includes(STRIKE));
    const [body, notes]: [string[], string[]] = [[], []];
    for (const line of lines) {
      const aside = this.#asides.get(line);
      if (aside && 'picture' in aside) body.push(attachments.add(aside.file, aside.picture));
      else (aside ? notes : body).push(isRich ? (this.#markdown.get(line) ?? rewriteLine(line)) : line);
    }
    const whole = [body.join('\n'), ...notes].join('\n\n').replace(/\n{3,}/g, '\n\n');
    return { text: withTildes(whole), attachments, ...(!isRich && { markup: 'plain' }) };
  }

  #write(blocks: Block[]): void {
    let waiting: Aside[] = [];
    for (const [index, block] of blocks.entries()) {
      if ('rows' in block) this.#table(block.rows);
      else {
        this.#paragraph(block);
        waiting.push(...block.asides);
      }
      const next = blocks[index + 1];
      if ('item' in block && block.item && next && 'item' in next && next.item) continue;
      this.#counts = [];
      this.#gap();
      this.#addAsides(waiting);
      waiting = [];
    }
  }

  #gap(): void {
    if (this.#lines.at(-1)) this.#lines.push('');
  }

  #addAsides(asides: Aside[]): void {
    for (const aside of asides) {
      const line = 'note' in aside ? aside.note : `![](picture-${this.#asides.size})`;
      this.#asides.set(line, aside);
      this.#lines.push(line, '');
    }
  }

  #addRich(line: string, markdown: string): void {
    this.#markdown.set(line, markdown);
    this.#lines.push(line);
  }

  #paragraph({ text, boldLead, heading, item }: Paragraph): void {
    const oneLine = text.replace(/\s+/g, ' ').trim();
    if (oneLine === '') return;
    const lead = boldLead.split('\n', 1)[0]?.trim() ?? '';
    if (heading) {
      const hashes = '#'.repeat(Math.min(6, heading));
      this.#addRich(`${hashes} ${oneLine}`, `${hashes} ${rewriteInline(oneLine)}`);
    } else if (item) {
      const depth = Math.min(item.depth, this.#counts.length);
      this.#counts = [...this.#counts.slice(0, depth), (this.#counts[depth] ?? 0) + 1];
      const bullet = '    '.repeat(depth) + (item.isOrdered ? `${this.#counts[depth]}.` : '-');
      this.#addRich(`${bullet} ${oneLine}`, `${bullet} ${rewriteLine(oneLine)}`);
    } else if (lead !== '' && isDay(lead) && !/^[ ,]*\p{Ll}/u.test(text.trim().slice(lead.length))) {
      this.#unbolded.set(`**${lead}**`, lead);
      this.#lines.push(
        `**${lead}**`,
        ...linesOf(
          text
            .trim()
            .slice(lead.length)
            .replace(/^\s*[:.,–—-]?\s*/, ''),
        ),
      );
    } else this.#lines.push(...linesOf(text));
  }

  #table(rows: Block[][][]): void {
    const dated = rows.filter(([first = []]) => isDay(wordsIn(first)));
    const isDiary = !this.#hasDatedParagraphs && dated.length * 2 >= rows.length;
    // One row or one column is a page's layout.
    if (isDiary || rows.length < 2 || rows.every((cells) => cells.length < 2)) {
      const [first = []] = rows;
      const hasHeader = isDiary && first !== dated[0] && wordsIn(first.flat()).length <= LONGEST_HEADER_CHARS;
      const header = {
        text: first.map(wordsIn).join(' · '),
        boldLead: '',
        heading: 2,
        asides: asidesIn(first.flat()),
      };
      this.#write(hasHeader ? [header, ...rows.slice(1).flat(2)] : rows.flat(2));
      return;
    }
    const cells = rows.map((row) => row.map(wordsIn));
    const markdown = tableLines(cells.map((row) => row.map((cell) => rewriteInline(cell))));
    for (const [index, line] of tableLines(cells).entries()) this.#addRich(line, markdown[index] ?? line);
    this.#gap();
    this.#addAsides(asidesIn(rows.flat(2)));
  }
}

function linesOf(text: string): string[] {
  return text.split('\n').map((line) => line.trim());
}
