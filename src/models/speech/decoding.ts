import type { Step } from './network.ts';
import { bestOf, isText, isTime, secondsOf, TOKENS } from './tokens.ts';

/** Whisper was trained to write no more for one window, with the tokens that lead it. */
const MAX_TOKENS = 440;
/** People repeat themselves too, but not this often over this many tokens. */
const LOOP = { copies: 4, tokens: 16 };

/** A phrase as the decoder wrote it. */
export interface Draft {
  start: number;
  /** Null if the decoder stopped before it gave one. */
  end: number | null;
  tokens: number[];
  /** The log-probability of each token. */
  scores: number[];
}

export interface Written {
  drafts: Draft[];
  /** The decoder went round in circles or never ended. The drafts stop short of that. */
  isBroken: boolean;
}

/** How many of the last tokens are one stretch repeated over and over, or 0. */
export function loopLength(tokens: number[]): number {
  for (let period = 1; period * LOOP.copies <= tokens.length; period++) {
    let length = period;
    while (length < tokens.length && tokens.at(-1 - length + period) === tokens.at(-1 - length)) length++;
    if (length >= Math.max(LOOP.tokens, period * LOOP.copies)) return length;
  }
  return 0;
}

/** The likeliest token that keeps the form: a time, words, a later time, and then the next phrase or the end. */
function choose(logits: Float32Array, open: Draft | undefined, lastTime: number): number {
  const time = bestOf(logits, Math.min(lastTime + (open ? 1 : 0), logits.length - 1));
  if (!open) return time.total > (logits[TOKENS.end] as number) ? time.best : TOKENS.end;
  const word = bestOf(logits, 0, TOKENS.end + 1);
  // The chance of a time is spread over many neighbouring tokens.
  return open.tokens.length > 0 && time.total > word.logit ? time.best : word.best;
}

function withoutLast(drafts: Draft[], tokenCount: number): Draft[] {
  const kept = [...drafts];
  for (let left = tokenCount; left > 0; ) left -= kept.pop()?.tokens.length ?? left;
  return kept;
}

/** Writes one window's phrases greedily, from a decoder that has been told its language. */
export async function write(step: Step): Promise<Written> {
  const drafts: Draft[] = [];
  let open: Draft | undefined;
  let lastTime = TOKENS.firstTime;
  for (let count = 0, token = TOKENS.transcribe; count < MAX_TOKENS; count++) {
    const logits = await step(token);
    token = choose(logits, open, lastTime);
    if (isTime(token)) {
      lastTime = token;
      if (open) open.end = secondsOf(token);
      else drafts.push({ start: secondsOf(token), end: null, tokens: [], scores: [] });
      open = open ? undefined : drafts.at(-1);
    } else if (open && isText(token)) {
      open.tokens.push(token);
      open.scores.push((logits[token] as number) - bestOf(logits).total);
      const looped = loopLength(drafts.flatMap(({ tokens }) => tokens));
      if (looped > 0) return { drafts: withoutLast(drafts, looped), isBroken: true };
    } else {
      return { drafts, isBroken: false };
    }
  }
  return { drafts: drafts.filter(({ end }) => end !== null), isBroken: true };
}
