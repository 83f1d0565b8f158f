import type { Span } from '../../diary/memory.ts';

export type BlockKind = 'prose' | 'heading' | 'item' | 'code' | 'table' | 'quote';

/** A run of lines of one kind. Each prose line, heading and item is a block of its own. */
export interface Block {
  kind: BlockKind;
  lines: Span[];
}

const FENCE = /^[ \t>]*(?:- )?(`{3,}(?!.*`)|~{3,})/;
const EMPTY = /^[-|:>*\s]*$/;
const KINDS: [RegExp, BlockKind][] = [
  [/^\s*(?:- )?\|/, 'table'],
  [/^\s*(?:- )?>/, 'quote'],
  [/^\s*(?:- )?#{1,6} /, 'heading'],
  [/^\s*[-*+] /, 'item'],
];

/** The blocks that a stretch of Markdown lies in, cut to it. A row of a table is shown whole, or its columns would shift. */
export function blocksIn(text: string, { start, end }: Span): Block[] {
  const blocks: Block[] = [];
  let openFence: string | null = null;
  let isRunning = false;
  for (const { 0: line, index } of text.matchAll(/^.*$/gm)) {
    if (index >= end) break;
    const fence = FENCE.exec(line)?.[1];
    if (fence && (openFence === null || fence.startsWith(openFence))) {
      openFence = openFence === null ? fence : null;
      isRunning = false;
      continue;
    }
    if (line.trim() === '') isRunning &&= openFence !== null;
    if (index + line.length <= start || (openFence === null ? EMPTY.test(line) : line.trim() === ''))
      continue;
    const kind =
      openFence === null ? (KINDS.find(([opening]) => opening.test(line))?.[1] ?? 'prose') : 'code';
    const whole = { start: index, end: index + line.length };
    const isIndent = text.slice(index, Math.max(index, start)).trim() === '';
    const cut = { start: isIndent ? index : start, end: Math.min(whole.end, end) };
    const last = blocks.at(-1);
    const span = kind === 'table' ? whole : cut;
    if (isRunning && last?.kind === kind) last.lines.push(span);
    else blocks.push({ kind, lines: [span] });
    isRunning = kind === 'code' || kind === 'table' || kind === 'quote';
  }
  return blocks;
}

export function cellsOf(text: string, { start, end }: Span): Span[] {
  const cells = [...text.slice(start, end).matchAll(/(?<=\|)(?:\\\||[^|])*(?=\|)|(?<=\|)[^|]*[^\s|][^|]*$/g)];
  return cells
    .filter(({ index }) => text[start + index - 2] !== '\\')
    .map(({ 0: cell, index }) => ({ start: start + index, end: start + index + cell.length }));
}

/** Code keeps its indents, without the margin that all its lines share. */
export function withoutMargin(text: string, lines: Span[]): Span[] {
  const margin = Math.min(...lines.map(({ start, end }) => text.slice(start, end).search(/\S|$/)));
  return lines.map(({ start, end }) => ({ start: start + margin, end }));
}
