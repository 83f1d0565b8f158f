import { joinLines } from '../../../../diary/file-text.ts';
import type { Span } from '../../../../diary/memory.ts';

/** In heights of the type. A step down that is longer than this leaves the paragraph. */
const PARAGRAPH_STEP = 1.75;
const SAME_SIZE = 0.15;
/** What a font without a map to Unicode gives. */
const NO_CHARACTER = /[\p{Cc}\p{Co}\ufffd]/gu;

/** Left, top, width and height, as shares of the page. */
export type Box = [number, number, number, number];

/** Some words set in one piece. `size` and `baseline` are in the page's own units. */
export interface Run {
  text: string;
  endsLine: boolean;
  size: number;
  baseline: number;
  box: Box;
}

export interface PageText {
  /** A paragraph a line. */
  text: string;
  /** Where each stretch of it is printed. */
  boxes: (Span & { box: Box })[];
}

function continues(before: Run, next: Run): boolean {
  const isSameSize = Math.abs(next.size - before.size) <= SAME_SIZE * before.size;
  return isSameSize && Math.abs(next.baseline - before.baseline) <= PARAGRAPH_STEP * before.size;
}

export function pageTextOf(runs: Run[]): PageText {
  const boxes: PageText['boxes'] = [];
  let finished = '';
  let paragraph = '';
  let before: Run | undefined;
  let hasLineEnded = false;
  for (const run of runs) {
    const words = run.text.replace(NO_CHARACTER, '');
    if (words.trim() !== '') {
      if (!before || !hasLineEnded) paragraph += words;
      else if (continues(before, run)) paragraph = joinLines([paragraph.trimEnd(), words]);
      else [finished, paragraph] = [`${finished}${paragraph.trimEnd()}\n`, words];
      const end = finished.length + paragraph.length;
      boxes.push({ start: end - words.length, end, box: run.box });
      [before, hasLineEnded] = [run, false];
    } else if (words !== '' && /\S$/.test(paragraph.slice(-1))) paragraph += ' ';
    hasLineEnded ||= run.endsLine;
  }
  return { text: (finished + paragraph).trimEnd(), boxes };
}
