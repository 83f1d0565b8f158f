import { mean } from 'es-toolkit';
import type { Draft, Written } from './decoding.ts';
import { type Hearing, WINDOW_SECONDS } from './hearing.ts';

/** Below this mean log-probability, a window's words are a guess at something that is not speech. */
const LEAST_SCORE = -1;
/** A phrase that ends this near the window's edge may have lost its last word. */
const EDGE_SECONDS = 1;
/** Speech may begin in the last seconds of a window that has none before. */
const OVERLAP_SECONDS = 5;
/** Whisper describes other sounds as subtitles do: "[Music]", "(dog barks)", "*laughs*". One may be left open. */
const DESCRIPTION = /[[(（【][^\])）】]*(?:[\])）】]|$)|\*[^*]*(?:\*|$)|[♪♫][^♪♫]*(?:[♪♫]|$)|>>/gu;

export function heardNothing(seconds: number): Omit<Hearing, 'language'> {
  return { phrases: [], heardSeconds: seconds < WINDOW_SECONDS ? seconds : seconds - OVERLAP_SECONDS };
}

/** The drafts that the next window need not hear again. */
function finished({ drafts }: Written, seconds: number): Draft[] {
  const begun = drafts.filter(({ start, tokens }) => start < seconds && tokens.length > 0);
  if (seconds < WINDOW_SECONDS) return begun;
  const whole = begun.filter(({ end }) => end !== null && end < seconds - EDGE_SECONDS);
  return whole.length > 0 || (begun[0]?.start ?? 0) > seconds / 2 ? whole : begun;
}

/** What can be believed of what the decoder wrote for `seconds` of sound. */
export function phrasesOf(
  written: Written,
  seconds: number,
  spell: (tokens: number[]) => string,
): Omit<Hearing, 'language'> {
  const drafts = finished(written, seconds);
  const last = drafts.at(-1);
  const cutOff = written.drafts[drafts.length];
  // A window that starts elsewhere seldom falls into the same loop.
  if (!last && written.isBroken) return { phrases: [], heardSeconds: Math.min(seconds, OVERLAP_SECONDS) };
  if (!last && cutOff && cutOff.start > seconds / 2)
    return { phrases: [], heardSeconds: Math.min(seconds, cutOff.start) };
  if (!last || mean(drafts.flatMap(({ scores }) => scores)) < LEAST_SCORE) return heardNothing(seconds);

  const endOf = ({ end }: Draft): number => Math.min(seconds, end ?? seconds);
  const phrases = drafts
    .map((draft) => {
      const text = spell(draft.tokens).replace(DESCRIPTION, ' ').replace(/\s+/g, ' ').trim();
      return { start: draft.start, end: endOf(draft), text };
    })
    .filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
  if (phrases.length === 0 && !cutOff) return heardNothing(seconds);
  // The decoder sometimes stops early, so whatever follows its last phrase is heard again.
  return { phrases, heardSeconds: Math.min(seconds, Math.max(EDGE_SECONDS, endOf(last))) };
}
