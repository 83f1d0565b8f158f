/** Whisper's special tokens. Every id below `end` is text, and every id from `firstTime` on is a time. */
export const TOKENS = {
  end: 50_257,
  start: 50_258,
  firstLanguage: 50_259,
  translate: 50_358,
  transcribe: 50_359,
  noSpeech: 50_362,
  noTimes: 50_363,
  firstTime: 50_364,
};

/** The encoder has a row, and the decoder a token, for each such moment. */
export const TICKS_PER_SECOND = 50;

export const isText = (token: number): boolean => token < TOKENS.end;
export const isTime = (token: number): boolean => token >= TOKENS.firstTime;
export const secondsOf = (token: number): number => (token - TOKENS.firstTime) / TICKS_PER_SECOND;

export interface Choice {
  /** Its place among the logits. */
  best: number;
  logit: number;
  /** The logarithm of the sum of all their exponentials. */
  total: number;
}

/** Among the logits from `from` up to `to`. */
export function bestOf(logits: Float32Array, from = 0, to = logits.length): Choice {
  let [best, logit, sum] = [from, -Infinity, 0];
  for (let at = from; at < to; at++)
    if ((logits[at] as number) > logit) [best, logit] = [at, logits[at] as number];
  for (let at = from; at < to; at++) sum += Math.exp((logits[at] as number) - logit);
  return { best, logit, total: logit + Math.log(sum) };
}
