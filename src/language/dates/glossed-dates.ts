import { once } from 'es-toolkit';
import type { Span } from '../../diary/memory.ts';
import { dayOf, dayRangeOf } from '../../diary/when.ts';
import { phraseReader } from '../en/dates/grammar.ts';
import { ALSO_A_SUBJECT, BARE_SEASON, BESIDE, combined, labelOf } from '../en/dates/read-when.ts';
import type { Language } from '../language.ts';
import {
  cutWord,
  dropFromTopic,
  type QueryDraft,
  type QueryWord,
  take,
  toWords,
  typedOf,
} from '../query-draft.ts';
import type { QueryContext, WhenReading } from '../reading.ts';
import { fold, isUnspaced } from '../words.ts';
import { frameAround, frameOf, isFarYear } from './frame.ts';
import { type DateWords, type Glossary, glossaryOf } from './glossary.ts';
import { type GlossedPhrase, glossedPhrases } from './glossed-phrases.ts';
import { takePeriods } from './periods.ts';

/** An entry's own day needs no mention, an open stretch is no day, and a bare number in prose is seldom a year. */
const NO_MENTION = /^(?:in )?(?:today|this |recently)|^\d+$|\b(?:since|after|before(?! last| yesterday))\b/;

/** The part that makes a phrase a date, if it has only one: not even "in" beside it. */
function lonePart({ parts }: GlossedPhrase): GlossedPhrase['parts'][number] | undefined {
  const [only, other] = parts.filter(({ meaning }) => meaning !== '');
  return other ? undefined : only;
}

/** Where each word's core lies in the cores joined by spaces. */
function spansOf(words: QueryWord[]): Span[] {
  let end = -1;
  return words.map(({ core }) => {
    const start = end + 1;
    end = start + core.length;
    return { start, end };
  });
}

/** Cuts the draft's words where a part of a phrase starts or ends inside one, as it does without spaces. */
function wordsOfParts(
  draft: QueryDraft,
  text: string,
  phrases: GlossedPhrase[],
): (span: Span) => QueryWord[] {
  const edges = [...new Set(phrases.flatMap(({ parts }) => parts.flatMap(({ start, end }) => [start, end])))];
  const isCut = (edge: number): boolean => isUnspaced(text.charAt(edge)) || isUnspaced(text.charAt(edge - 1));
  const placed = spansOf(draft.words).flatMap(({ start, end }, at) => {
    const cuts = edges.filter((edge) => edge > start && edge < end && isCut(edge));
    return cutWord(
      draft.words[at] as QueryWord,
      cuts.map((edge) => edge - start),
    ).map((word, piece) => ({
      word,
      start: cuts[piece - 1] ?? start,
      end: cuts[piece] ?? end,
    }));
  });
  draft.words.splice(0, draft.words.length, ...placed.map(({ word }) => word));
  return (span) =>
    placed.flatMap(({ word, start, end }) => (start < span.end && span.start < end ? word : []));
}

function readWhen(glossary: Glossary, draft: QueryDraft, context: QueryContext): WhenReading | null {
  const periods = takePeriods(draft, context);
  const text = draft.words.map(({ core, isTaken }) => (isTaken ? '|'.repeat(core.length) : core)).join(' ');
  const frame = frameOf(toWords(text.replace(/\D+/g, ' ')), context);
  // A hyphen or a digit makes one word of two: "Sommer-Hit", "A2019".
  const isEdge = (inside: string, outside: string): boolean =>
    !/[-\p{L}\p{N}]/u.test(outside) || isUnspaced(outside) || isUnspaced(inside);
  const isMeant = (phrase: GlossedPhrase): boolean => {
    const { start, end, english } = phrase;
    if (
      !isEdge(text.charAt(start), text.charAt(start - 1)) ||
      !isEdge(text.charAt(end - 1), text.charAt(end))
    )
      return false;
    const key = lonePart(phrase)?.key;
    if (key === undefined) return !isFarYear(english.replace(/^in /, ''), frame);
    const isPerson = context.names.lookUp(key).some(({ kind }) => kind === 'person');
    return !isPerson && !isFarYear(english, frame) && (!glossary.isUnsure(key) || key === fold(text));
  };
  const labelled = glossedPhrases(text, glossary.gloss(text), phraseReader(frame), isMeant).map((phrase) => {
    const typed = text.slice(phrase.start, phrase.end);
    return { ...phrase, typed, label: labelOf({ words: toWords(typed), days: phrase.days }) };
  });
  const kept = labelled.filter(({ label, typed }) =>
    draft.offer({ kind: 'when', axis: 'time', label }, fold(typed)),
  );

  const wordsIn = wordsOfParts(draft, text, kept);
  for (const phrase of kept.filter(({ english }) => !BARE_SEASON.test(english))) {
    const subjects = phrase.parts
      .filter(
        ({ meaning }) => !BESIDE.test(phrase.english) && ALSO_A_SUBJECT.some((each) => each.test(meaning)),
      )
      .flatMap(wordsIn);
    dropFromTopic(wordsIn(phrase).filter((word) => !subjects.includes(word)));
    take(wordsIn(phrase));
  }
  const inEnglish = kept.map((phrase) => ({ words: toWords(phrase.english), days: phrase.days }));
  const days = combined([...periods, ...inEnglish], frame);
  if (!days) return null;
  const { ranges, weekdays, minutes } = days;
  const labels = [...periods.map(({ words }) => typedOf(words)), ...kept.map(({ label }) => label)];
  return { label: labels.join(', '), ranges, weekdays, minutes };
}

/** A language that reads dates too: its words are put into English, whose grammar says which days they mean. */
export function withDates(language: Language, words: DateWords): Language {
  const glossary = once(() => glossaryOf(language.code, words));
  return {
    ...language,
    knows: (word) => language.knows(word) || glossary().has(word),
    readWhen: async (draft, context) => readWhen(glossary(), draft, context),
    mentionedDates(text, when, hemisphere = 'north') {
      const writtenOn = dayOf(when);
      if (writtenOn === null) return [];
      const named = text.match(/(?<!\d)(?:19|20)\d\d(?!\d)/g) ?? [];
      const frame = frameAround(dayRangeOf(writtenOn).from, hemisphere, named.map(Number));
      const phrases = glossedPhrases(text, glossary().gloss(text), phraseReader(frame), () => true);
      return phrases.flatMap(({ start, end, english, days }) => {
        const [likeliest] = days.recurs || NO_MENTION.test(english) ? [] : days.ranges;
        return likeliest ? { start, end, from: likeliest.from, to: likeliest.to } : [];
      });
    },
  };
}
