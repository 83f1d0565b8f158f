import type { Memory, Span } from '../../diary/memory.ts';
import { type Passage, type Prose, passagesOf, sentencesOf, visibleText } from '../../diary/passages.ts';
import type { ReaderPassage } from '../../diary/reader.ts';
import type { Row } from '../index/vectors/row.ts';

/** What a reader is shown of a memory: a lead that says where and who, then a stretch of its text. */
export interface Excerpt extends ReaderPassage {
  /** The stretch, in the memory's text. */
  span: Span;
  leadLength: number;
  /** How much of the lead is the memory's date. */
  dateLength: number;
}

/** The passage just as it was embedded, so that its row lines up with its words. */
function asEmbedded({ input, start, end, leadLength, dateLength }: Passage, row: Row | undefined): Excerpt {
  const wordAt = (spans: Int16Array, at: number): Span => ({
    start: (spans[at * 2] as number) + leadLength,
    end: (spans[at * 2 + 1] as number) + leadLength,
  });
  const cache = row && {
    words: Array.from({ length: row.tokenSpans.length / 2 }, (_, at) => wordAt(row.tokenSpans, at)),
    bits: row.tokenBits,
  };
  return { text: input, cache: cache ?? null, span: { start, end }, leadLength, dateLength };
}

/** With the whole sentences that lie within reach of it. It has no date, which a reader would take for an answer. */
function withSurroundings(memory: Memory, passage: Span, reach: number, prose: Prose): Excerpt {
  const text = visibleText(memory);
  const near = [...sentencesOf(text, prose)].filter(
    ({ start, end }) => start >= passage.start - reach && end <= passage.end + reach,
  );
  const start = Math.min(passage.start, near[0]?.start ?? passage.start);
  const end = Math.max(passage.end, near.at(-1)?.end ?? passage.end);
  const speaker = memory.kind === 'message' && memory.author ? `${memory.author}: ` : '';
  const lead = [memory.place?.name, memory.title].map((part) => (part ? `${part}. ` : '')).join('') + speaker;
  return {
    text: lead + text.slice(start, end).trimEnd(),
    cache: null,
    span: { start, end },
    leadLength: lead.length,
    dateLength: 0,
  };
}

/** Null if the memory has been edited since it was ranked, and no longer has that passage. */
export function excerptOf(
  memory: Memory,
  span: Span,
  row: Row | undefined,
  reach: number,
  prose: Prose,
): Excerpt | null {
  const passage = passagesOf(memory, prose).find(
    ({ start, end }) => start === span.start && end === span.end,
  );
  if (!passage) return null;
  return reach === 0 ? asEmbedded(passage, row) : withSurroundings(memory, passage, reach, prose);
}

/** Words that a reader picked out. `span` is null where they are the memory's place, title or speaker. */
export interface Picked {
  text: string;
  span: Span | null;
}

/** Null where the reader picked the date of the entry itself. */
export function pickedIn(excerpt: Excerpt, { start, end }: Span): Picked | null {
  const { text, leadLength, dateLength, span } = excerpt;
  if (start < dateLength) return null;
  if (start < leadLength) {
    return {
      text: text.slice(start, Math.min(end, leadLength)).replace(/^[\s,[]+|[\s\].:]+$/g, ''),
      span: null,
    };
  }
  const shift = span.start - leadLength;
  return { text: text.slice(start, end), span: { start: start + shift, end: end + shift } };
}
