import type { Span } from './memory.ts';

/** A stretch of Markdown from one heading to the next. */
export interface HeadedSection extends Span {
  /** Of its heading, from 1. It is 0 above the first, and for the list of properties under a note. */
  level: number;
  heading: string;
}

/** A fence or a heading, which an outliner writes as items of a list, or the rule above the properties. */
const LANDMARK =
  /^[ \t]*(?:- )?(?:(`{3,}(?!.*`)|~{3,}).*|(#{1,6})[ \t]+(\S.*))$|^---(?=\n\n- \*\*.+:\*\* )/gm;

/** Together they cover the text. A line in a block of code is no heading. */
export function headedSections(markdown: string): HeadedSection[] {
  let last: HeadedSection = { start: 0, end: markdown.length, level: 0, heading: '' };
  const sections = [last];
  let openFence: string | null = null;
  for (const { 1: fence, 2: hashes = '', 3: words = '', index } of markdown.matchAll(LANDMARK)) {
    if (openFence !== null) {
      if (fence?.startsWith(openFence)) openFence = null;
    } else if (fence) openFence = fence;
    else {
      last.end = index;
      const heading = words
        .replace(/(?<=\])\([^()\s]*\)|[[\]*`]/g, '')
        .replace(/\s+/g, ' ')
        .trim();
      last = { start: index, end: markdown.length, level: hashes.length, heading };
      sections.push(last);
    }
  }
  return sections;
}
