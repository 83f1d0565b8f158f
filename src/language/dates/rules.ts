import { dayRangeOf } from '../../diary/when.ts';
import type { Language } from '../language.ts';
import { dropFromTopic, plainOf, take, typedOf, untakenRuns } from '../query-draft.ts';
import { fold } from '../words.ts';
import { type Days, either, type Frame, type ReadPhrase, type Rule } from './days.ts';
import { frameAround, frameOf, isFarYear } from './frame.ts';
import { takePeriods } from './periods.ts';

const LONGEST_PHRASE_WORDS = 6;

/** Reads whole phrases, given in lower case without commas or apostrophes. Null for one that is no date. */
export function readerOf(rules: Rule[], frame: Frame): ReadPhrase {
  const meanings = new Map<string, Days | null>();
  const read: ReadPhrase = (phrase) => {
    const known = meanings.get(phrase);
    if (known !== undefined) return known;
    // Set first, so that a rule which rewrites a phrase into itself ends here.
    meanings.set(phrase, null);
    for (const [pattern, meaning] of rules) {
      const match = pattern.exec(phrase);
      const days = match && meaning(match.slice(1), frame, read);
      if (days) {
        meanings.set(phrase, days);
        return days;
      }
    }
    return null;
  };
  return read;
}

/** Reads dates by rules alone, whatever words stand around them. `inText` finds those that an entry mentions. */
export function datesBy(rules: Rule[], inText: RegExp): Pick<Language, 'readWhen' | 'mentionedDates'> {
  return {
    async readWhen(draft, context) {
      const frame = frameOf(draft.words, context);
      const read = readerOf(rules, frame);
      const kept = new Map(takePeriods(draft, context).map(({ words, days }) => [typedOf(words), days]));
      for (const { run } of untakenRuns(draft.words, LONGEST_PHRASE_WORDS)) {
        const [phrase, label] = [plainOf(run), typedOf(run)];
        const days = isFarYear(phrase, frame) ? null : read(phrase);
        if (!days || !draft.offer({ kind: 'when', axis: 'time', label }, phrase)) continue;
        take(run);
        dropFromTopic(run);
        kept.set(label, days);
      }
      if (kept.size === 0) return null;
      const { ranges, weekdays, minutes } = [...kept.values()].reduce(either);
      return { label: [...kept.keys()].join(', '), ranges, weekdays, minutes };
    },
    mentionedDates(text, when, hemisphere = 'north') {
      if (when === null) return [];
      const read = readerOf(rules, frameAround(dayRangeOf(when).from, hemisphere));
      return [...text.matchAll(inText)].flatMap(({ 0: written, index: start }) => {
        const [days] = read(fold(written))?.ranges ?? [];
        return days ? { start, end: start + written.length, from: days.from, to: days.to } : [];
      });
    },
  };
}
