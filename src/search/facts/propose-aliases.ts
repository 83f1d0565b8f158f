import distanceBetween from 'damerau-levenshtein';
import { FAMILY_WORDS, isGivenName } from '../names/lexicon.ts';
import type { KnownName, NameBook } from '../names/name-book.ts';
import { nameKey } from '../names/name-key.ts';
import { isNicknameOf } from '../names/nicknames.ts';
import type { Proposal } from './records.ts';
import type { Survey } from './survey.ts';

/** Every pair is compared, so only the commonest names are. */
const MOST_NAMES_COMPARED = 400;
const SHORTEST_NAME_WITH_SLIP = 7;

interface Keyed extends KnownName {
  words: string[];
}

/** "Sir W. Penn" and "Sir William Penn". */
function abbreviates(short: string[], full: string[]): boolean {
  const fits = (word: string, index: number): boolean =>
    word === full[index] || (word.length === 1 && !!full[index]?.startsWith(word));
  return short.length > 1 && short.length === full.length && short.every(fits);
}

function isSlipFor(rare: Keyed, usual: Keyed): boolean {
  const [a = '', b = ''] = [rare.words.at(-1), usual.words.at(-1)];
  if (rare.count >= usual.count || a.length < SHORTEST_NAME_WITH_SLIP || a[0] !== b[0]) return false;
  if (`${a}s` === b || a === `${b}s`) return false;
  const startAlike = rare.words.slice(0, -1).join() === usual.words.slice(0, -1).join();
  return startAlike && !(isGivenName(a) && isGivenName(b)) && distanceBetween(a, b).steps === 1;
}

function reasonToJoin(short: Keyed, full: Keyed): string | null {
  if (short === full || short.kind !== full.kind) return null;
  if (isSlipFor(short, full)) return 'The two differ by one letter.';
  if (short.kind === 'place') return null;
  if (abbreviates(short.words, full.words)) return 'One looks like the other with an initial.';
  const [first = '', second] = short.words;
  if (second !== undefined || FAMILY_WORDS.has(first)) return null;
  const [given = ''] = full.words;
  return isGivenName(given) && isNicknameOf(first, given)
    ? `${short.name} is often short for ${full.name}.`
    : null;
}

/** Names that look like two forms of one, unless an entry lists them side by side or both write in a chat. */
export function likelyAliases(survey: Survey, book: NameBook): Proposal[] {
  const names = book
    .all()
    .slice(0, MOST_NAMES_COMPARED)
    .map((known) => ({ ...known, words: nameKey(known.name).split(' ') }));
  const areTwo = (a: string, b: string): boolean =>
    !!survey.names.get(a)?.listedWith.has(b) || !!survey.names.get(b)?.listedWith.has(a);

  return names.flatMap((short): Proposal[] => {
    if (survey.authors.has(short.name)) return [];
    const matches = names.filter((full) => reasonToJoin(short, full) !== null);
    const [full] = matches;
    if (!full || matches.length > 1 || areTwo(short.name, full.name)) return [];
    const citations = [short, full].flatMap(
      ({ name }) => survey.names.get(name)?.citations.slice(0, 1) ?? [],
    );
    return [
      {
        fact: { kind: 'alias', phrase: short.name, means: full.name },
        reason: reasonToJoin(short, full) ?? '',
        citations,
      },
    ];
  });
}
