import type { Memory } from '../memory/memory.ts';
import { canonicalJson } from '../memory/records.ts';

/** Of the saves made while typing, about one in each period is kept. */
const PERIOD_MS = 10 * 60_000;
/** Taking out this many characters, or half of a shorter text, is more than mending a word. */
const BIG_DELETION_CHARACTERS = 30;

const wordsOf = (memory: Memory): string => `${memory.title ?? ''}\n${memory.text}`;

/** How much of `from` lies between the start and the end that it shares with `to`. It never underestimates. */
function lostCharacters(from: string, to: string): number {
  const shortest = Math.min(from.length, to.length);
  let start = 0;
  while (start < shortest && from[start] === to[start]) start++;
  let end = 0;
  while (start + end < shortest && from.at(-1 - end) === to.at(-1 - end)) end++;
  return from.length - start - end;
}

function detailsOf({ when, journal, place, author, people, tags, attachments }: Memory): string[] {
  const details = [{ when }, { journal }, ...people, ...tags, ...attachments];
  return [...details, ...(place ? [place] : []), ...(author ? [{ author }] : [])].map(canonicalJson);
}

function keepsDetails(from: Memory, to: Memory): boolean {
  const kept = new Set(detailsOf(to));
  return detailsOf(from).every((detail) => kept.has(detail));
}

function losesNothing(from: Memory, to: Memory): boolean {
  return lostCharacters(wordsOf(from), wordsOf(to)) === 0 && keepsDetails(from, to);
}

function losesLittle(from: Memory, to: Memory): boolean {
  const words = wordsOf(from);
  const limit = Math.min(BIG_DELETION_CHARACTERS, words.trim().length / 2);
  return lostCharacters(words, wordsOf(to)) < limit && keepsDetails(from, to);
}

const periodOf = (memory: Memory): number => Math.floor(Date.parse(memory.editedAt) / PERIOD_MS);

/** False when a change touches nothing that a version shows, as with a star, or there was nothing to keep. */
export function deservesVersion(replaced: Memory, next: Memory): boolean {
  if (wordsOf(replaced).trim() === '' && replaced.attachments.length === 0) return false;
  return !(losesNothing(replaced, next) && losesNothing(next, replaced));
}

/**
 * What becomes of the state that a save replaces, given the newest version kept so far. While text is being
 * deleted the fuller version stays, so holding Backspace loses no more than one big cut does.
 */
export function placeInHistory(
  replaced: Memory,
  newest: Memory | undefined,
): 'add' | 'replace-newest' | 'drop' {
  if (!newest || periodOf(newest) !== periodOf(replaced)) return 'add';
  if (losesNothing(replaced, newest)) return 'drop';
  return losesLittle(newest, replaced) ? 'replace-newest' : 'add';
}
