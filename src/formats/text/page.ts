import { withEscapes } from './escapes.ts';

const PICTURE = /!\[\]\(attachment:[\w-]+\)/g;

interface Run {
  text: string;
  /** Someone's own characters, as opposed to Markdown made here. */
  isLiteral: boolean;
}

/** Collects words, putting in the spaces and breaks between them only once more words follow. */
export class Page {
  readonly #runs: Run[] = [];
  #breaks = 0;
  #hasSpace = false;

  /** Text as it stood in the page. */
  words(text: string): void {
    this.#inline(text, true);
  }

  markdown(text: string): void {
    this.#inline(text, false);
  }

  gap(breaks: number): void {
    this.#breaks = Math.max(this.#breaks, breaks);
  }

  lineBreak(): void {
    this.#breaks = Math.min(2, this.#breaks + 1);
  }

  block(markdown: string, breaks = 2): void {
    this.gap(breaks);
    this.#write(markdown, false);
    this.gap(breaks);
  }

  /** Whether it has any Markdown but pictures, which plain text can show as well. */
  get hasStructure(): boolean {
    return this.#runs.some(({ text, isLiteral }) => !isLiteral && text.replace(PICTURE, '').trim() !== '');
  }

  toMarkdown(): string {
    return this.#runs.map(({ text, isLiteral }) => (isLiteral ? withEscapes(text) : text)).join('');
  }

  /** With nothing escaped. */
  toLiteral(): string {
    return this.#runs.map(({ text }) => text).join('');
  }

  #inline(text: string, isLiteral: boolean): void {
    if (/^\s/.test(text)) this.#hasSpace = true;
    this.#write(text.trim().replace(/\s+/g, ' '), isLiteral);
    if (/\s/.test(text.slice(-1))) this.#hasSpace = true;
  }

  #write(text: string, isLiteral: boolean): void {
    if (text === '') return;
    const last = this.#runs.at(-1);
    const gap = '\n'.repeat(this.#breaks) || (this.#hasSpace ? ' ' : '');
    if (last?.isLiteral === isLiteral) last.text += gap + text;
    else this.#runs.push({ text: last ? gap + text : text, isLiteral });
    this.#breaks = 0;
    this.#hasSpace = false;
  }
}
