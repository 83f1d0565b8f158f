import { sumBy } from 'es-toolkit';
import type { KnownName, NameBook } from '../../names/name-book.ts';
import type { QueryWord } from '../../query-draft.ts';
import type { QueryContext } from '../../reading.ts';
import { nameKey, wordSet } from '../../words.ts';
import { BEFORE_PERSON, BEFORE_PLACE } from './clues.ts';
import { FAMILY_NAMES, FAMILY_WORDS, GRAMMAR_WORDS, isCommonWord, MONTH_WORDS } from './lexicon.ts';

/** A word typed in lower case is a name if the diary mostly uses it as one. */
const LEAST_SHARE_AS_NAME = 0.6;
const COUPLES = new Map([
  ['parents', ['mother', 'father']],
  ['grandparents', ['grandmother', 'grandfather']],
]);
const ARTICLES = wordSet('a an the my our his her their');
const PRONOUNS = wordSet('i we you he she it they there');

const SOMEONE_ELSES = new Set(['his', 'her', 'their', 'your', 'a', 'an']);

/** "Owen's brother" is not "my brother". */
export function belongsToAnother(previous: QueryWord | undefined): boolean {
  return previous !== undefined && (previous.isPossessive || SOMEONE_ELSES.has(previous.plain));
}

/** "Will" and "Rose" are names in "cinema with will" and "Rose's party", but not in "making a will". */
export function isMeantAsName(
  words: QueryWord[],
  start: number,
  known: KnownName[],
  context: QueryContext,
): boolean {
  const [previous, word, next] = [words[start - 1]?.plain ?? '', words[start], words[start + 1]?.plain ?? ''];
  if (!word || (GRAMMAR_WORDS.has(word.key) && !['will', 'may'].includes(word.key))) return false;
  const isPerson = known[0]?.kind === 'person';
  const isAmbiguous = isCommonWord(word.key) || MONTH_WORDS.has(word.key);
  if (isAmbiguous && isPerson && ARTICLES.has(previous) && !word.isCapitalised)
    return FAMILY_WORDS.has(word.key);
  if (word.isPossessive || (word.isCapitalised && !(start === 0 && PRONOUNS.has(next)))) return true;
  if ((isPerson ? BEFORE_PERSON : BEFORE_PLACE).has(previous)) return true;
  if (GRAMMAR_WORDS.has(word.key)) return (previous === 'and' || next === 'and') && !PRONOUNS.has(next);
  return sumBy(known, ({ count }) => count) >= LEAST_SHARE_AS_NAME * context.countWord(word.key);
}

/** "My father" is whoever the diary calls Dad. Someone else's father is not. */
export function familyCalled(words: QueryWord[], start: number, names: NameBook): KnownName[] {
  const [previous, key] = [words[start - 1], words[start]?.key ?? ''];
  if (previous && (previous.isPossessive || ['his', 'her', 'their', 'a', 'the'].includes(previous.plain)))
    return [];
  const roles = COUPLES.get(key);
  const families = Object.entries(FAMILY_NAMES).filter(
    ([role, called]) => roles?.includes(role) ?? called.includes(key),
  );
  return families.flatMap(([, called]) => {
    const known = called.flatMap((word) => names.lookUp(word).filter(({ name }) => nameKey(name) === word));
    return known.sort((a, b) => b.count - a.count).slice(0, 1);
  });
}
