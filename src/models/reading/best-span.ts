import type { Span } from '../../diary/memory.ts';
import type { PassageReading } from '../../diary/reader.ts';

/** "128,500" and "can't" are one word each. A possessive's "s" may be left off a name. */
const WORD = /[\p{L}\p{M}\p{N}]+(?:(?:(?<=\d)[.,:](?=\d)|['’](?!s\b))[\p{L}\p{M}\p{N}]+)*/gu;

export interface SpanLogits {
  /** For each token of the input, the logit that the answer starts there and the logit that it ends there. */
  logits: ArrayLike<number>;
  /** The tokens that an answer may lie in, and where in the input the first of them is. */
  tokens: Span[];
  firstToken: number;
  /** In tokens. */
  longest: number;
}

/** The likeliest answer, in whole words. The input's first token stands for there being none. */
export function bestSpan(
  text: string,
  { logits, tokens, firstToken, longest }: SpanLogits,
): PassageReading['answer'] {
  const scoreOf = (first: number, last: number): number =>
    (logits[2 * first] as number) + (logits[2 * last + 1] as number);
  let best = { score: Number.NEGATIVE_INFINITY, start: 0, end: 0 };
  for (const [first, { start }] of tokens.entries()) {
    for (const [further, { end }] of tokens.slice(first, first + longest).entries()) {
      const score = scoreOf(firstToken + first, firstToken + first + further);
      if (score > best.score) best = { score, start, end };
    }
  }
  const span = inWholeWords(text, best);
  return span && { ...span, margin: best.score - scoreOf(0, 0) };
}

function inWholeWords(text: string, span: Span): Span | null {
  const picked = text.slice(span.start, span.end);
  let start = span.end - picked.trimStart().length;
  let end = span.start + picked.trimEnd().length;
  if (start >= end) return null;
  for (const { index, 0: word } of text.matchAll(WORD)) {
    if (index >= end || index + word.length <= start) continue;
    start = Math.min(start, index);
    end = Math.max(end, index + word.length);
  }
  return { start, end };
}
