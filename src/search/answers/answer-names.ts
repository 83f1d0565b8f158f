import { cite } from '../../diary/citation.ts';
import type { NameKind } from '../../diary/facts.ts';
import type { Memory } from '../../diary/memory.ts';
import { mentionsOf } from '../../language/names/mentions.ts';
import type { FoundName, NameBook } from '../../language/names/name-book.ts';
import type { QueryReading } from '../../language/reading.ts';
import type { Hit } from '../types.ts';
import { type NameAnswer } from './types.ts';

/** Where a thing was put is not where the entry about it was written. */
const ABOUT_A_THING =
  /\bwhere (?:do|does|is|are)\b|\b(?:put|hide|hid|keep|kept|leave|left|store|stored|lose|lost|find|found|turn(?:ed)? up)\b/i;
/** "With Owen, Will and Pip": whatever follows "with" until something other than a list of names does. */
const COMPANY = /\bwith (?:\p{Lu}[\p{L}'’-]*,? |\p{Lu}\p{L}{0,2}\. |and |& )*$/u;

function namedInPassage({ memory, passage }: Hit, kind: NameKind, book: NameBook): FoundName[] {
  return book
    .findIn(memory.text)
    .filter((found) => found.kind === kind && found.start >= passage.start && found.end <= passage.end);
}

function answerFrom(
  kind: NameAnswer['kind'],
  hit: Hit,
  choices: string[][],
  known: (string | null)[],
): NameAnswer | null {
  const names = choices
    .map((choice) => choice.filter((name) => !known.includes(name)))
    .find(({ length }) => length > 0);
  return names ? { kind, names: [...new Set(names)], citations: [cite(hit)] } : null;
}

/** Where a memory was written, as against the places that it speaks of. */
export function ownPlaces(memory: Memory, book: NameBook): string[] {
  return book.resolve(mentionsOf({ ...memory, text: '', title: null }, book.language)).places;
}

export function answerWhere(hit: Hit, reading: QueryReading, book: NameBook): NameAnswer | null {
  if (ABOUT_A_THING.test(reading.text)) return null;
  const inPassage = namedInPassage(hit, 'place', book).map(({ name }) => name);
  return answerFrom('where', hit, [ownPlaces(hit.memory, book), inPassage], reading.places);
}

export function answerWho(hit: Hit, reading: QueryReading, book: NameBook): NameAnswer | null {
  const { text, author } = hit.memory;
  const inPassage = namedInPassage(hit, 'person', book);
  const company = inPassage.filter(({ start }) => COMPANY.test(text.slice(Math.max(0, start - 80), start)));
  const tagged = book.resolve(
    mentionsOf({ ...hit.memory, text: '', title: null, author: null }, book.language),
  ).people;
  // In a chat, a name in the passage is usually only whoever is being spoken to.
  const mentioned = hit.memory.kind === 'message' ? [] : inPassage;
  const choices = [company.map(({ name }) => name), tagged, mentioned.map(({ name }) => name)];
  return answerFrom('who', hit, choices, [...reading.people, author]);
}
