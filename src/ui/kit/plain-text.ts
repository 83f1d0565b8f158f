import { FILE_LINK, showsAsTyped, type Written } from '../../diary/markup.ts';
import type { Span } from '../../diary/memory.ts';

export interface Piece<M> {
  text: string;
  mark: M | null;
}

const EXCERPT_CHARS = 320;
const LONGEST_PASSAGE_CHARS = 700;
const LEAD_IN_CHARS = 120;
const LONGEST_FILE_LINK_CHARS = 420;

/**
 * Markdown's punctuation. Where a pattern has a group, the group is the reader's text and stays.
 * Not an mdast parse: that takes five times as long for each card, and its parser is 16 kB gzipped.
 */
const SYNTAX = [
  /!\[[^\]\n]*\]\([^)\n]*\)/dg,
  /\[([^\]\n]+)\]\([^)\n]*\)/dg,
  /^[ \t]{0,40}(?:[-*+] +(?:\[[ xX]\] +)?|> ?|\[![\w-]+\][+-]? ?){0,9}(?:#{1,6} +|```.*|(?:\*{3,}|\|?[-:| ]{3,})$)?/dgm,
  /(?<![\\*])\*{1,3}([^\s*](?:[^*\n]*[^\s*\\])?)\*{1,3}/dg,
  /(?<![\p{L}\p{N}_\\])_{1,2}([^\s_](?:[^_\n]*[^\s_\\])?)_{1,2}(?![\p{L}\p{N}_])/dgu,
  /~~([^~\n]+)~~/dg,
  /`([^`\n]+)`/dg,
  /\\([!-/:-@[-`{-~])/dg,
];

function findSyntax(text: string): Uint8Array {
  const isSyntax = new Uint8Array(text.length);
  for (const match of SYNTAX.flatMap((pattern) => [...text.matchAll(pattern)])) {
    const end = match.index + match[0].length;
    const [keptStart, keptEnd] = match.indices?.[1] ?? [end, end];
    isSyntax.fill(1, match.index, keptStart).fill(1, keptEnd, end);
  }
  return isSyntax;
}

/** Looks beyond both ends, since an excerpt may begin or end inside a link. */
function hideFileLinks(isSyntax: Uint8Array, whole: string, { start, end }: Span): void {
  const from = Math.max(0, start - LONGEST_FILE_LINK_CHARS);
  for (const link of whole.slice(from, end + LONGEST_FILE_LINK_CHARS).matchAll(FILE_LINK)) {
    const at = from + link.index - start;
    isSyntax.fill(1, Math.max(0, at), Math.max(0, at + link[0].length));
  }
}

/** Moves an offset back to a space, or in a script without spaces at least out of a surrogate pair. */
function wordBoundary(text: string, offset: number): number {
  if (offset >= text.length) return text.length;
  const from = Math.max(0, offset - 30);
  const space = text.slice(from, offset + 1).lastIndexOf(' ');
  if (space >= 0) return from + space;
  return /[\uDC00-\uDFFF]/.test(text.charAt(offset)) ? offset - 1 : offset;
}

export function windowOf(text: string, passage: Span | undefined, marks: readonly Span[]): Span {
  if (!passage || passage.end <= passage.start) return { start: 0, end: wordBoundary(text, EXCERPT_CHARS) };
  if (passage.end - passage.start <= LONGEST_PASSAGE_CHARS) return passage;
  const firstMark = marks.find(({ start }) => start >= passage.start && start < passage.end)?.start ?? 0;
  const start = Math.max(passage.start, wordBoundary(text, Math.max(0, firstMark - LEAD_IN_CHARS)));
  return { start, end: Math.min(passage.end, wordBoundary(text, start + LONGEST_PASSAGE_CHARS)) };
}

/** A stretch as plain text that is cut wherever a mark begins or ends. `isElided` adds dots where more of the entry lies. */
export function piecesOf<M extends Span>(
  written: Written,
  { start, end }: Span,
  marks: readonly M[],
  isElided = false,
): Piece<M>[] {
  const whole = written.text;
  const text = whole.slice(start, end);
  const isSyntax = showsAsTyped(written) ? new Uint8Array(text.length) : findSyntax(text);
  hideFileLinks(isSyntax, whole, { start, end });
  const pieces: Piece<M>[] = [];
  const append = (characters: string, mark: M | null): void => {
    const last = pieces.at(-1);
    if (last?.mark === mark) last.text += characters;
    else pieces.push({ text: characters, mark });
  };

  if (isElided && whole.slice(0, start).trim()) append('… ', null);
  for (let index = 0; index < text.length; index++) {
    const offset = start + index;
    if (!isSyntax[index])
      append(text.charAt(index), marks.find((mark) => mark.start <= offset && offset < mark.end) ?? null);
  }
  if (isElided && whole.slice(end).trim()) append(' …', null);
  return pieces;
}

/** A passage of an entry, or its opening. */
export function excerptOf<M extends Span>(
  written: Written,
  passage?: Span,
  marks: readonly M[] = [],
): Piece<M>[] {
  return piecesOf(written, windowOf(written.text, passage, marks), marks, true);
}

/** The opening of an entry as one line of plain text. */
export function openingOf(written: Written): string {
  return excerptOf(written)
    .map((piece) => piece.text)
    .join('')
    .replace(/\s+/g, ' ')
    .trim();
}
