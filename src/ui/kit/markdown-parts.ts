import type { Span } from '../../diary/memory.ts';

/** Parsing this much prose takes a few frames. */
export const PART_CHARS = 12_000;

function endOfPart(text: string, start: number): number {
  const limit = start + PART_CHARS;
  if (limit >= text.length) return text.length;
  const stretch = text.slice(start, limit);
  for (const separator of ['\n\n', '\n', ' ']) {
    const index = stretch.lastIndexOf(separator);
    if (index > PART_CHARS / 2) return start + index + separator.length;
  }
  const link = stretch.lastIndexOf('![');
  if (link > PART_CHARS / 2) return start + link;
  return /[\uDC00-\uDFFF]/.test(text.charAt(limit)) ? limit - 1 : limit;
}

/** Cuts a long text, between paragraphs where it can, so that each part can be parsed when it is reached. */
export function splitIntoParts(text: string): Span[] {
  const parts: Span[] = [];
  for (let start = 0; start < text.length; ) {
    const end = endOfPart(text, start);
    parts.push({ start, end });
    start = end;
  }
  return parts;
}

/** The runs of lines that are not empty. */
export function paragraphsOf(text: string): Span[] {
  return Array.from(text.matchAll(/[^\r\n]+(?:\r?\n[^\r\n]+)*/g), ({ 0: lines, index }) => ({
    start: index,
    end: index + lines.length,
  }));
}
