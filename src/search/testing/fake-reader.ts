import type { Cues, Reader } from '../../diary/reader.ts';
import { CUES } from '../../diary/reader.ts';
import { stemOf } from '../../language/en/stems.ts';
import { STOP_WORDS } from '../../language/en/stop-words.ts';
import { wordsOf } from '../../language/words.ts';

const IGNORED = new Set(['mani', 'time', 'often', 'long', 'ago', 'see', 'did']);
const stemsOf = (text: string) =>
  wordsOf(text).flatMap(({ folded }) =>
    STOP_WORDS.has(folded) || IGNORED.has(stemOf(folded)) ? [] : stemOf(folded),
  );

const only = (weights: Partial<Cues>) =>
  ({ ...Object.fromEntries(CUES.map((cue) => [cue, 0])), ...weights }) as Cues;

/**
 * Supports a claim if the passage has all of its words, unless `supports` says otherwise, and picks the first of
 * `picks` that the passage has. It is as gullible as a real reader can be: a plan or a memory satisfies it.
 */
export function fakeReader({
  modelId = 'fake',
  picks = [] as string[],
  supports = (_claim: string, _text: string): number | undefined => undefined,
  entries = 8,
} = {}) {
  const passages: string[] = [];
  const reader: Reader = {
    modelId,
    calibration: {
      entries,
      occasions: 32,
      reach: 0,
      event: { weights: only({ support: 1 }), bias: 0, good: 0, sure: 1 },
      words: { weights: only({ support: 1 }), bias: 0, good: 0, sure: 1 },
    },
    async read(claim, { text }) {
      passages.push(text);
      const present = stemsOf(text);
      const hasWords = stemsOf(claim.text).every((stem) => present.includes(stem));
      const pick = picks.find((each) => text.includes(each));
      const start = pick === undefined ? 0 : text.indexOf(pick);
      return {
        support: supports(claim.text, text) ?? (hasWords ? 3 : -3),
        answer: pick === undefined ? null : { start, end: start + pick.length, margin: 5 },
      };
    },
  };
  return { ...reader, passages };
}
