import type { Span } from '../../../diary/memory.ts';
import type { Clue, NameCandidate } from '../../names/mentions.ts';
import { CLUE } from '../../names/mentions.ts';
import { fold } from '../../words.ts';
import { clueFrom, type Surroundings } from './clues.ts';
import { isKnownProgram, type ProgramTests, programTests } from './computing.ts';
import {
  FAMILY_WORDS,
  GRAMMAR_WORDS,
  isCommonWord,
  isGivenName,
  isWorldPlace,
  MONTH_WORDS,
  MONTHS_THAT_NAME_PEOPLE,
  NEVER_NAMES,
  PLACE_ENDINGS,
  PLACE_OPENINGS,
  SHORT_TITLES,
  SURNAME_ENDINGS,
  TITLES,
} from './lexicon.ts';

interface Capitalised extends Span {
  key: string;
  isPossessive: boolean;
}

const CAPITALISED = /(?<![\p{L}\p{N}@#/_'’-])\p{Lu}[\p{L}\p{M}]*(?:['’-][\p{L}\p{M}]+)*(?![\p{L}\p{N}])/gu;
const POSSESSIVE = /['’]s$/;
const CONTRACTION = /['’](?:t|d|m|ll|re|ve)$/;
const PARTICLE = /^ (?:de|da|di|del|van|von|van der|la|le|al|bin|upon) $/;
const WORDS_BEFORE = /(?:([\p{L}]+) )?([\p{L}]+) $/u;
const SENTENCE_OPENING = /(?:^|[.!?…:\n"“‘([*>•—–|\p{Extended_Pictographic}]|\s-)(?:[\s"'”’)*_#-]|\p{M})*$/u;
const LOOK_BACK_CHARS = 28;
const LOOK_AHEAD_CHARS = 16;
const LONGEST_GAP_CHARS = 9;
const LONGEST_NAME_WORDS = 4;

function toWord(written: string, start: number): Capitalised | null {
  if (CONTRACTION.test(written)) return null;
  const isPossessive = POSSESSIVE.test(written);
  const name = isPossessive ? written.slice(0, -2) : written;
  const isShouted = name.length > 1 && name === name.toUpperCase();
  const key = fold(name);
  if (isShouted || NEVER_NAMES.has(key)) return null;
  return { start, end: start + name.length, key, isPossessive };
}

/** The full stop in "Sir W. Warren" is inside a name; the one in "Sarah K. Told me" is not. */
function isInitialOf(first: Capitalised, next: Capitalised): boolean {
  if (first.key === 'sir') return !GRAMMAR_WORDS.has(next.key);
  if (isCommonWord(next.key)) return false;
  return first.key.length === 1 || TITLES.has(first.key) || !isGivenName(next.key);
}

function continuesName(text: string, first: Capitalised, last: Capitalised, next: Capitalised): boolean {
  if (next.start - last.end > LONGEST_GAP_CHARS) return false;
  if (last.isPossessive) return next.start - last.end === 3 && PLACE_ENDINGS.has(next.key);
  const gap = text.slice(last.end, next.start);
  if (gap === ' ') return !FAMILY_WORDS.has(next.key) && (!MONTH_WORDS.has(next.key) || TITLES.has(last.key));
  if (gap === '. ') {
    const isInitial = last.key.length === 1 && isInitialOf(first, next);
    return isInitial || SHORT_TITLES.has(last.key) || last.key === 'st' || last.key === 'mt';
  }
  if (gap === ' of ') return TITLES.has(last.key) || PLACE_OPENINGS.has(last.key);
  return PARTICLE.test(gap);
}

function* capitalisedRuns(text: string): Generator<Capitalised[]> {
  let run: Capitalised[] = [];
  for (const match of text.matchAll(CAPITALISED)) {
    const word = toWord(match[0], match.index);
    if (!word) continue;
    const [first, last] = [run[0], run.at(-1)];
    if (first && last && !continuesName(text, first, last, word)) {
      yield run;
      run = [];
    }
    run.push(word);
  }
  if (run.length > 0) yield run;
}

function textBefore(text: string, position: number): string {
  return text.slice(Math.max(0, position - LOOK_BACK_CHARS), position);
}

function surroundingsOf(text: string, first: Capitalised, last: Capitalised): Surroundings {
  const lead = textBefore(text, first.start);
  const end = last.end + (last.isPossessive ? 2 : 0);
  const words = WORDS_BEFORE.exec(lead.toLowerCase());
  return {
    before: [words?.[2] ?? '', words?.[1] ?? ''],
    after: /^,? ([a-z\d]+)/i.exec(text.slice(end, end + LOOK_AHEAD_CHARS))?.[1]?.toLowerCase() ?? '',
    opensSentence: words === null && SENTENCE_OPENING.test(lead),
    isPossessive: last.isPossessive,
  };
}

/** "Took Bramble out" and "Dear Mum" open with a word that is no part of the name. */
function opensWithOrdinaryWord(text: string, run: Capitalised[]): boolean {
  const [first, second] = run;
  if (!first || !second) return false;
  if (TITLES.has(first.key) || PLACE_OPENINGS.has(first.key) || first.key === 'st') return false;
  if (GRAMMAR_WORDS.has(first.key) && !isGivenName(first.key)) return true;
  if (isGivenName(first.key) || PLACE_ENDINGS.has(second.key)) return false;
  if (isWorldPlace(run.map(({ key }) => key).join(' '))) return false;
  const isOrdinary = isCommonWord(first.key) || /(?:ed|ing|ly)$/.test(first.key);
  return isOrdinary && SENTENCE_OPENING.test(textBefore(text, first.start));
}

function clueOfOneWord(key: string, around: Surroundings): Clue | null {
  if (around.isPossessive && (around.after === 'day' || around.after === 'eve')) return null;
  if (FAMILY_WORDS.has(key) && !key.endsWith('ther')) return CLUE.titled;
  if (
    key.length < 2 ||
    PLACE_ENDINGS.has(key) ||
    PLACE_OPENINGS.has(key) ||
    (TITLES.has(key) && !FAMILY_WORDS.has(key))
  )
    return null;
  const clue = clueFrom(around);
  if (MONTH_WORDS.has(key)) {
    const isPersonal = clue === CLUE.person || clue === CLUE.owner || clue === CLUE.subject;
    return isPersonal && MONTHS_THAT_NAME_PEOPLE.has(key) && !/^\d/.test(around.after) ? clue : null;
  }
  if (GRAMMAR_WORDS.has(key) && key !== 'will') return null;
  if (!around.opensSentence || !isCommonWord(key)) return clue;
  return clue === CLUE.subject && isGivenName(key) ? clue : null;
}

function clueOfRun(keys: string[], around: Surroundings): Clue | null {
  const [first = '', last = ''] = [keys[0], keys.at(-1)];
  if (keys.length === 1) return clueOfOneWord(first, around);
  // "Mr H" can be all that a diary calls someone; "Sir W" is a name cut short.
  if (keys.length > LONGEST_NAME_WORDS || (first === 'sir' && last.length === 1)) return null;
  const mayBeSurname = SURNAME_ENDINGS.has(last) && (TITLES.has(first) || isGivenName(first));
  if (PLACE_ENDINGS.has(last) && !mayBeSurname) return CLUE.landmark;
  if (TITLES.has(first) || FAMILY_WORDS.has(first)) return CLUE.titled;
  return PLACE_OPENINGS.has(first) || first === 'st' ? CLUE.landmark : clueFrom(around);
}

const OF_A_PERSON: Clue[] = [CLUE.person, CLUE.owner, CLUE.subject, CLUE.toward];

function isProgram(keys: string[], clue: Clue, span: Span, tests: ProgramTests): boolean {
  const [first = ''] = keys;
  if (clue === CLUE.place) return isKnownProgram(first) || tests.isWorkedIn(span);
  if (!OF_A_PERSON.includes(clue)) return false;
  // "Page" and "Link" are first names too, but open a sentence of a manual far more often.
  const isPersonal =
    FAMILY_WORDS.has(first) || (isGivenName(first) && !(clue === CLUE.subject && isCommonWord(first)));
  return !isPersonal && !isWorldPlace(keys.join(' ')) && (isKnownProgram(first) || tests.isUsed(span));
}

export function scanNames(text: string): NameCandidate[] {
  const candidates: NameCandidate[] = [];
  const tests = programTests(text);
  for (const run of capitalisedRuns(text)) {
    if (opensWithOrdinaryWord(text, run)) run.shift();
    const [first, last] = [run[0], run.at(-1)];
    if (!first || !last) continue;
    const keys = run.map(({ key }) => key);
    const clue = clueOfRun(keys, surroundingsOf(text, first, last));
    if (!clue) continue;
    const span = { start: first.start, end: last.end };
    const name = text.slice(span.start, span.end);
    candidates.push({ ...span, name, clue: isProgram(keys, clue, span, tests) ? CLUE.program : clue });
  }
  return candidates;
}
