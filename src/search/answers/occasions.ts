import { type Citation, cite } from '../../diary/citation.ts';
import type { Memory, Span } from '../../diary/memory.ts';
import { type Prose, sentencesOf } from '../../diary/passages.ts';
import type { Hemisphere } from '../../diary/settings.ts';
import type { DayRange } from '../../diary/when.ts';
import type { QueryReading } from '../../language/reading.ts';
import type { Readable } from '../check/cues.ts';
import type { Testimony } from '../check/read-entry.ts';
import { closenessTo } from '../rank/closeness.ts';
import { type Dating, dateOf, type Telling } from './dating.ts';

/** A date fades for ranking, but a count "in 2023" must not take in January 2024. */
const LEAST_CLOSENESS = 0.97;
/** Entries this close together tell of one occasion, or of one stay. */
const SAME_OCCASION_DAYS = 3;
/** The margin from which the words that a reader picked are taken to say when, if they are a date. */
const LEAST_MARGIN_OF_DATE = -2;
/** Characters. */
const MOST_QUOTED_AROUND = 300;

/** One time that a thing happened, by one entry's account. */
export interface Occasion extends Dating {
  odds: number;
  citation: Citation;
}

/** The whole sentences that some spans lie in, with the answer in them marked. */
export function citeSentences(memory: Memory, around: Span[], mark: Span | null, prose: Prose): Citation {
  const [from, to] = [
    Math.min(...around.map(({ start }) => start)),
    Math.max(...around.map(({ end }) => end)),
  ];
  const sentences = [...sentencesOf(memory.text, prose)].filter(({ start, end }) => start < to && end > from);
  // A text without full stops is one sentence, however long.
  const start = Math.max(sentences[0]?.start ?? from, from - MOST_QUOTED_AROUND);
  const end = Math.min(sentences.at(-1)?.end ?? to, to + MOST_QUOTED_AROUND);
  const citation = cite({
    memory,
    passage: { start, end: start + memory.text.slice(start, end).trimEnd().length },
  });
  return mark ? { ...citation, mark: { start: mark.start - start, end: mark.end - start } } : citation;
}

export function tellingOf({ memory, span, sentence, picked, cues }: Testimony): Telling {
  return {
    memory,
    passage: span,
    sentence,
    pointed: cues.margin >= LEAST_MARGIN_OF_DATE ? (picked?.span ?? null) : null,
  };
}

function withinDates({ when }: QueryReading): (days: DayRange) => boolean {
  if (!when) return () => true;
  const closeness = closenessTo({ ...when, minutes: null });
  const best = Math.max(0, ...when.ranges.map(({ weight }) => weight)) || 1;
  return ({ from, to }) => closeness(from, to, -1) >= best * LEAST_CLOSENESS;
}

/** Dates what some entries tell of, and joins those of one occasion under the first. Oldest first. */
export function occasionsOf(
  tellings: (Telling & { odds: number })[],
  { query: { reading, language }, claims }: Readable,
  hemisphere: Hemisphere,
): Occasion[] {
  const dated = tellings
    .flatMap((telling) => {
      const dating = dateOf(telling, language, hemisphere, claims.tenseOf(reading.claim));
      if (!dating) return [];
      const spans = dating.said ? [telling.sentence, dating.said] : [telling.sentence];
      return {
        ...dating,
        odds: telling.odds,
        citation: citeSentences(telling.memory, spans, dating.said, language),
      };
    })
    .filter(withinDates(reading))
    .sort((a, b) => a.to - b.to || b.from - a.from);

  const occasions: Occasion[] = [];
  let lastDay = Number.NEGATIVE_INFINITY;
  for (const each of dated) {
    const last = occasions.at(-1);
    if (last && each.from - lastDay <= SAME_OCCASION_DAYS) last.odds = Math.max(last.odds, each.odds);
    else occasions.push(each);
    lastDay = each.to;
  }
  return occasions;
}
