import type { Span } from '../../diary/memory.ts';
import { CONTEXT_CHARS, type Context, type NamedPerson, type StatedRelation } from '../relations.ts';
import { ROLES } from './roles.ts';

const OWNER = "(?<owner>[Mm]y|[Oo]ur|[Hh]is|[Hh]er|\\p{Lu}\\p{L}*(?: \\p{Lu})?['’]s)";
const QUALIFIER =
  '(?<qualifier>(?:little|big|older|younger|elder|baby|twin|half|best|good|close|dear|new|old|former|ex|late|lovely)[ -])?';
const ROLE = `${QUALIFIER}(?<role>${ROLES.join('|')})`;
const ROLE_THEN_NAME = new RegExp(
  `(?<!\\p{L})${OWNER} ${ROLE}(?<comma>,)?(?: is called| is named| called| named)? $`,
  'u',
);
const NAME_THEN_ROLE = new RegExp(`^(?:, | is | \\()${OWNER} ${ROLE}(?=[,.;:!)]|$| now\\b)`, 'u');
const PET_CALLED =
  /\b(?<animal>dog|puppy|pup|lurcher|terrier|spaniel|collie|labrador|retriever|greyhound|cat|kitten|tabby) (?:called|named) $/;
const NEXT_DOOR_BEFORE = /\b(?:next door|downstairs|upstairs|across the (?:road|street|hall)), $/;
const NEXT_DOOR_AFTER =
  /^ (?:from (?:next door|downstairs|upstairs|across the (?:road|street|hall))|next door)\b/;
const FAMILY_TITLE = /^(?:(?<uncle>Uncle)|(?<aunt>Aunt(?:ie|y)?)|(?<cousin>Cousin)) \p{Lu}/u;
const SAME_PERSON =
  /^ (?:and|&) (?<other>[\p{L} ]+?) are (?:one and )?the same\b|^,? \(?(?:aka|a\.k\.a\.|is short for|short for) (?<full>\p{Lu}\p{L}+)/u;

/** Far quicker than the patterns, none of which can match without one of these. */
const HINT = new RegExp(
  `\\b(?:${ROLES.join('|')}|called|named|door|downstairs|upstairs|across|same|aka|a\\.k|short)\\b`,
);

function relation(phrase: string, means: string, isFormer = false): StatedRelation {
  return { fact: { kind: 'relation', phrase, means }, isFormer };
}

function ownOf(speaker: string | null): string {
  return speaker ? `${speaker}'s` : 'my';
}

function ownerPhrase(owner: string, { speaker, previous }: NamedPerson): string | null {
  if (/^(?:my|our)$/i.test(owner)) return ownOf(speaker);
  if (/^(?:his|her)$/i.test(owner)) return previous ? `${previous}'s` : null;
  return owner.replace('’', "'");
}

function namedRole(person: NamedPerson): StatedRelation | null {
  const groups = (ROLE_THEN_NAME.exec(person.before) ?? NAME_THEN_ROLE.exec(person.after))?.groups;
  // "My sister, Tom and I" is a list.
  if (!groups || (groups.comma && !/^(?:[,.;!)]|$)/.test(person.after))) return null;
  const owner = ownerPhrase(groups.owner ?? '', person);
  const qualifier = groups.qualifier?.slice(0, -1) ?? '';
  const noun = (groups.role ?? '').replace(/^pup(?:py)?$/, 'dog').replace('kitten', 'cat');
  const role = qualifier === 'best' ? `best ${noun}` : noun;
  const isFormer = ['former', 'ex'].includes(qualifier) || (qualifier === 'old' && role !== 'friend');
  return owner ? relation(`${owner} ${role}`, person.name, isFormer) : null;
}

function impliedRole({ name, before, after, speaker }: NamedPerson): StatedRelation | null {
  const mine = ownOf(speaker);
  if (NEXT_DOOR_BEFORE.test(before) || NEXT_DOOR_AFTER.test(after))
    return relation(`${mine} neighbour`, name);
  const animal = PET_CALLED.exec(before)?.groups?.animal;
  if (animal) return relation(`${mine} ${/cat|kitten|tabby/.test(animal) ? 'cat' : 'dog'}`, name);
  const titles = Object.entries(FAMILY_TITLE.exec(name)?.groups ?? {});
  const [role] = titles.find(([, written]) => written) ?? [];
  return role && !/['’]s $/.test(before) ? relation(`${mine} ${role}`, name) : null;
}

function statedAlias({ name, after }: NamedPerson): StatedRelation | null {
  const groups = SAME_PERSON.exec(after)?.groups;
  const other = groups?.other ?? groups?.full;
  if (!other) return null;
  const [phrase, means] = name.length <= other.length ? [name, other] : [other, name];
  return { fact: { kind: 'alias', phrase, means }, isFormer: false };
}

/** What a sentence says of who is who: "my sister Josie", "Rob, April's husband", "Maureen from next door". */
export function claimIn(person: NamedPerson): StatedRelation | null {
  return namedRole(person) ?? impliedRole(person) ?? statedAlias(person);
}

export function claimingContext(text: string, { name, start, end }: Span & { name: string }): Context | null {
  const before = text.slice(Math.max(0, start - CONTEXT_CHARS), start);
  const after = text.slice(end, end + CONTEXT_CHARS);
  if (!HINT.test(before) && !HINT.test(after) && !FAMILY_TITLE.test(name)) return null;
  return claimIn({ name, before, after, previous: name, speaker: null }) && { before, after };
}
