import type { Chip, Named } from './reading.ts';
import { fold, nameKey } from './words.ts';

export interface QueryWord {
  /** The word as typed, between the punctuation on either side of it. */
  lead: string;
  core: string;
  trail: string;
  /** For matching names: "Pip's" is "pip". */
  key: string;
  /** For matching grammar: "Year's" is "years". */
  plain: string;
  isCapitalised: boolean;
  isPossessive: boolean;
  /** Whether it says what the memory is about, rather than when it was or that this is a question. */
  isTopic: boolean;
  /** Whether it belongs to the wording of a question, which a reader needs and the ranking does not. */
  isAsking: boolean;
  /** Set once a step has understood it, so that later steps leave it alone. */
  isTaken: boolean;
  /** Other names for what ends at this word, searched for with it. */
  also: string[];
  /** The word that it followed without a space, in a script that has none. */
  attachedTo?: QueryWord;
}

/** A query part of the way through being read. */
export interface QueryDraft {
  words: QueryWord[];
  chips: Chip[];
  named: Named[];
  alternatives: string[][];
  /** Adds a chip and returns true, unless the user has removed it. */
  offer(chip: Omit<Chip, 'id'>, key: string): boolean;
}

export function toWord(typed: string): QueryWord {
  const [, lead = '', core = '', trail = ''] = /^((?:(?!['’]\d\d)\p{P})*)(.*?)(\p{P}*)$/su.exec(typed) ?? [];
  return {
    lead,
    core,
    trail,
    key: nameKey(core),
    plain: fold(core).replace(/(?<=.)'/g, ''),
    isCapitalised: /^\p{Lu}/u.test(core),
    isPossessive: /['’]s$/i.test(core) || /^['’]/.test(trail),
    isTopic: true,
    isAsking: false,
    isTaken: false,
    also: [],
  };
}

export function toWords(text: string): QueryWord[] {
  return text
    .split(/\s+|(?<=[,;])(?=\p{L})/u)
    .filter(Boolean)
    .map(toWord);
}

/** A word in pieces, cut at some ascending offsets inside its core. */
export function cutWord(word: QueryWord, offsets: number[]): QueryWord[] {
  if (offsets.length === 0) return [word];
  const pieces = [0, ...offsets].map((start, at) =>
    toWord(
      (at === 0 ? word.lead : '') +
        word.core.slice(start, offsets[at]) +
        (at === offsets.length ? word.trail : ''),
    ),
  );
  pieces.forEach((piece, at) => {
    piece.attachedTo = pieces[at - 1];
  });
  return pieces;
}

export function createDraft(dismissed: readonly string[]): QueryDraft {
  const chips: Chip[] = [];
  return {
    words: [],
    chips,
    named: [],
    alternatives: [],
    offer(chip, key) {
      const id = `${chip.kind}:${key}`;
      if (dismissed.includes(id)) return false;
      if (!chips.some((other) => other.id === id)) chips.push({ ...chip, id });
      return true;
    },
  };
}

export function plainOf(words: QueryWord[]): string {
  return words.map(({ plain }) => plain).join(' ');
}

export function keyOf(words: QueryWord[]): string {
  return words.map(({ key }) => key).join(' ');
}

export function typedOf(words: QueryWord[]): string {
  return words.map(({ core }) => core).join(' ');
}

export function render(words: QueryWord[]): string {
  const pieces = words.map(({ lead, core, trail, also, attachedTo }, at) => {
    const space = at === 0 || attachedTo === words[at - 1] ? '' : ' ';
    return space + [lead + core, ...also].join(' ') + trail;
  });
  return pieces.join('').replace(/[\s,;:–-]+$|^[\s,;:–]+/g, '');
}

/** The words that a pattern matches, wherever it first does, in the words' `plain` forms. */
export function wordsMatching(words: QueryWord[], pattern: RegExp): QueryWord[] {
  const text = plainOf(words);
  const match = pattern.exec(text);
  if (!match) return [];
  const first = text.slice(0, match.index).split(' ').length - 1;
  return words.slice(first, first + match[0].trim().split(' ').length);
}

/** Every run of untaken words, left to right and longest first. Take words to keep them out of later runs. */
export function* untakenRuns(
  words: QueryWord[],
  longest: number,
): Generator<{ start: number; run: QueryWord[] }> {
  for (let start = 0; start < words.length; start++) {
    for (let length = Math.min(longest, words.length - start); length > 0; length--) {
      const run = words.slice(start, start + length);
      if (run.every(({ isTaken }) => !isTaken)) yield { start, run };
    }
  }
}

/** Has other names searched for beside a run of words, as alternatives to it. */
export function addAlternatives(draft: QueryDraft, run: QueryWord[], others: string[]): void {
  if (others.length === 0) return;
  run.at(-1)?.also.push(...others);
  const typed = typedOf(run).replace(/^(?:my|our|the) |['’]s$/gi, '');
  const group = draft.alternatives.find(([first]) => first === typed);
  if (group) group.push(...others);
  else draft.alternatives.push([typed, ...others]);
}

export function take(words: QueryWord[]): void {
  for (const word of words) word.isTaken = true;
}

export function dropFromTopic(words: QueryWord[]): void {
  for (const word of words) word.isTopic = false;
}
