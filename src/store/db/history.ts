import { isBlank, type Memory } from '../../diary/memory.ts';
import { isLinked } from '../../diary/note.ts';
import { canonicalJson, type EntryRecord } from '../../diary/stored-forms.ts';

/** Of the saves made while typing, about one in each period is kept. */
const PERIOD_MS = 10 * 60_000;
/** Taking out this many characters, or half of a shorter text, is more than mending a word. */
const BIG_DELETION_CHARACTERS = 30;

/** So many characters of a name are a slip of the finger. */
const SLIP_CHARACTERS = 2;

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

/** Labelled values. Those of `typed` pass through a save for every few keys. */
function detailsOf(memory: Memory): { typed: string[]; chosen: string[] } {
  const { when, journal, place, author, markup, people, tags, attachments } = memory;
  const spot = place?.latitude === undefined ? [] : [[place.latitude, place.longitude]];
  return {
    typed: [
      `journal ${journal}`,
      ...(place ? [`place ${place.name}`] : []),
      ...people.map((name) => `person ${name}`),
      ...tags.map((name) => `tag ${name}`),
    ],
    chosen: [{ when }, { author }, { markup }, ...spot, ...attachments].map(canonicalJson),
  };
}

function keepsDetails(from: Memory, to: Memory, isKeptIn: (name: string, other: string) => boolean): boolean {
  const [before, after] = [detailsOf(from), detailsOf(to)];
  const [chosen, typed] = [new Set(after.chosen), new Set(after.typed)];
  return (
    before.chosen.every((detail) => chosen.has(detail)) &&
    before.typed.every((name) => typed.has(name) || after.typed.some((other) => isKeptIn(name, other)))
  );
}

const isBegunBy = (name: string, other: string): boolean =>
  other.toLowerCase().startsWith(name.toLowerCase());

function isMendedBy(name: string, other: string): boolean {
  const typedLength = name.length - name.indexOf(' ') - 1;
  return isBegunBy(
    name.slice(0, name.length - Math.min(SLIP_CHARACTERS, Math.floor(typedLength / 2))),
    other,
  );
}

function losesNothing(from: Memory, to: Memory): boolean {
  return lostCharacters(wordsOf(from), wordsOf(to)) === 0 && keepsDetails(from, to, isBegunBy);
}

function losesLittle(from: Memory, to: Memory): boolean {
  const words = wordsOf(from);
  const limit = Math.min(BIG_DELETION_CHARACTERS, words.trim().length / 2);
  return lostCharacters(words, wordsOf(to)) < limit && keepsDetails(from, to, isMendedBy);
}

const periodOf = (memory: Memory): number => Math.floor(Date.parse(memory.editedAt) / PERIOD_MS);

/** False when a change touches nothing that a version shows, as with a star, or there was nothing to keep. */
export function deservesVersion(replaced: Memory, next: Memory): boolean {
  // An editor saves a linked file every few seconds, and what was taken out of it must not linger here.
  if (isBlank(replaced) || isLinked(replaced)) return false;
  const shown = (memory: Memory): string => canonicalJson(detailsOf(memory));
  return wordsOf(replaced) !== wordsOf(next) || shown(replaced) !== shown(next);
}

/**
 * What becomes of the state that a save replaces, given the two newest versions and the revision that this stay
 * in the editor began from. The stay's first version is the finished state that it found, and is never thinned.
 * While text is being deleted the fuller version stays, so holding Backspace loses no more than one big cut does.
 */
export function placeInHistory(
  replaced: Memory,
  versions: Memory[],
  since: number,
): 'add' | 'replace-newest' | 'drop' {
  const [newest, earlier] = versions.filter(({ revision }) => revision >= since);
  if (!newest || periodOf(newest) !== periodOf(replaced)) return 'add';
  if (losesNothing(replaced, newest)) return 'drop';
  const isFinished = since > 0 && !earlier;
  return !isFinished && losesLittle(newest, replaced) ? 'replace-newest' : 'add';
}

/** Whether an entry may have passed through a state that thinning then took: one that is older, and adds nothing. */
export function mayHaveThinned(state: Memory, { memory, versions }: EntryRecord): boolean {
  if (state.revision >= memory.revision || state.editedAt > memory.editedAt) return false;
  return [memory, ...versions].some((kept) => periodOf(kept) >= periodOf(state) && losesNothing(state, kept));
}
