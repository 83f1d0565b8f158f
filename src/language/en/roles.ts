import { phraseKey } from '../fact-keys.ts';
import { wordSet } from '../words.ts';

/** Nobody is two of these to the same person. */
const KIN = wordSet(`mother father sister brother daughter son niece nephew aunt uncle cousin grandmother
  grandfather granddaughter grandson wife husband`);

/** People have several of these at once, and say "my friend" of each. */
const SHARED_ROLES =
  wordSet(`friend colleague coworker neighbour neighbor cousin aunt auntie uncle niece nephew
  flatmate roommate housemate classmate teammate student teacher doctor dentist client dog cat`);

const OTHER_ROLES =
  wordSet(`mum mom dad boyfriend girlfriend partner fiance fiancee fiancé fiancée ex baby twin boss
  manager mentor therapist landlord landlady godmother godfather goddaughter godson stepmother stepfather stepson
  stepdaughter mother-in-law father-in-law sister-in-law brother-in-law puppy pup kitten horse maid`);

/** Longest first, so that "sister-in-law" is not read as "sister". */
export const ROLES: readonly string[] = [...new Set([...KIN, ...SHARED_ROLES, ...OTHER_ROLES])].sort(
  (a, b) => b.length - a.length,
);

function roleOf(phrase: string): string {
  return phraseKey(phrase).split(' ').at(-1) ?? '';
}

export function takesSeveral(phrase: string): boolean {
  const role = roleOf(phrase);
  const isSingledOut = /\b(?:best|oldest|eldest|youngest)\b/i.test(phrase);
  return /[^s]s$|^children$/.test(role) || (SHARED_ROLES.has(role) && !isSingledOut);
}

/** Whose relation it is: "" for the writer's own, "owen" for "Owen's brother". */
function ownerOf(phrase: string): string {
  return phraseKey(/^(.+)['’]s /.exec(phrase)?.[1] ?? '');
}

export function areRivals(phrase: string, other: string): boolean {
  const [role, otherRole] = [roleOf(phrase), roleOf(other)];
  return ownerOf(phrase) === ownerOf(other) && role !== otherRole && KIN.has(role) && KIN.has(otherRole);
}
