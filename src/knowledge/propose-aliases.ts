import distanceBetween from 'damerau-levenshtein';
import type { NameClues } from '../language/language.ts';
import type { KnownName, NameBook, PossibleJoin } from '../language/names/name-book.ts';
import { nameKey } from '../language/words.ts';
import type { Proposal, Spot } from './evidence.ts';
import type { Survey } from './survey.ts';

/** Every pair is compared, so only the commonest names are. */
const MOST_NAMES_COMPARED = 400;
const SHORTEST_NAME_WITH_SLIP = 7;

interface Keyed extends KnownName {
  words: string[];
  initial: string;
  isGiven: boolean;
}

/** "Sir W. Penn" and "Sir William Penn". */
function abbreviates(short: string[], full: string[]): boolean {
  const fits = (word: string, index: number): boolean =>
    word === full[index] || (word.length === 1 && !!full[index]?.startsWith(word));
  return short.length > 1 && short.length === full.length && short.every(fits);
}

function isSlipFor(rare: Keyed, usual: Keyed, { isGivenName }: NameClues): boolean {
  const [a = '', b = ''] = [rare.words.at(-1), usual.words.at(-1)];
  if (rare.count >= usual.count || a.length < SHORTEST_NAME_WITH_SLIP || a[0] !== b[0]) return false;
  if (`${a}s` === b || a === `${b}s`) return false;
  const startAlike = rare.words.slice(0, -1).join() === usual.words.slice(0, -1).join();
  return startAlike && !(isGivenName(a) && isGivenName(b)) && distanceBetween(a, b).steps === 1;
}

function reasonToJoin(short: Keyed, full: Keyed, clues: NameClues): string | null {
  if (short === full || short.kind !== full.kind) return null;
  // Only a nickname can start with another letter, which spares most pairs the rest.
  if (short.initial !== full.initial && !(short.words.length === 1 && full.isGiven)) return null;
  if (isSlipFor(short, full, clues)) return 'The two differ by one letter.';
  if (short.kind === 'place') return null;
  if (abbreviates(short.words, full.words)) return 'One looks like the other with an initial.';
  const [first = '', second] = short.words;
  if (second !== undefined || clues.familyWords.has(first)) return null;
  const [given = ''] = full.words;
  return full.isGiven && clues.isNicknameOf(first, given)
    ? `${short.name} is often short for ${full.name}.`
    : null;
}

function reasonToJoinFirstName({ first, full }: PossibleJoin, survey: Survey): string {
  const count = survey.names.get(first)?.count ?? 0;
  const entries = count === 1 ? 'The entry that says' : `All ${count.toLocaleString('en')} entries that say`;
  return `They share a first name, and may be two people. ${entries} “${first}” would be listed under ${full}.`;
}

/** Names that look like two forms of one, unless an entry lists them side by side or both write in a chat. */
export function likelyAliases(survey: Survey, book: NameBook): Proposal<Spot>[] {
  const clues = book.language.names;
  const names = book
    .all()
    .slice(0, MOST_NAMES_COMPARED)
    .map((known): Keyed => {
      const words = nameKey(known.name).split(' ');
      const [first = ''] = words;
      return { ...known, words, initial: first.charAt(0), isGiven: clues.isGivenName(first) };
    });
  const areTwo = (a: string, b: string): boolean =>
    !!survey.names.get(a)?.listedWith.has(b) || !!survey.names.get(b)?.listedWith.has(a);

  function proposal(phrase: string, means: string, reason: string): Proposal<Spot>[] {
    if (survey.authors.has(phrase) || areTwo(phrase, means)) return [];
    const citations = [phrase, means].flatMap((name) => survey.names.get(name)?.citations.slice(0, 1) ?? []);
    return [{ fact: { kind: 'alias', phrase, means }, reason, citations }];
  }

  const firstNames = book
    .possibleJoins()
    .filter(({ first }) => survey.names.has(first))
    .flatMap((join) => proposal(join.first, join.full, reasonToJoinFirstName(join, survey)));
  const otherForms = names.flatMap((short) => {
    const [full, rival] = names.filter((each) => reasonToJoin(short, each, clues) !== null);
    return full && !rival ? proposal(short.name, full.name, reasonToJoin(short, full, clues) ?? '') : [];
  });
  return [...firstNames, ...otherForms];
}
