import { BEFORE_PERSON, BEFORE_PLACE } from '../../language/en/names/clues.ts';
import {
  FAMILY_NAMES,
  GRAMMAR_WORDS,
  isCommonWord,
  isGivenName,
  MONTH_WORDS,
  TITLES,
} from '../../language/en/names/lexicon.ts';
import { isNicknameOf } from '../../language/en/names/nicknames.ts';
import type { KnownName, NameBook } from '../../language/names/name-book.ts';
import {
  addAlternatives,
  keyOf,
  type QueryDraft,
  type QueryWord,
  take,
  typedOf,
  untakenRuns,
} from '../../language/query-draft.ts';
import type { QueryContext } from '../../language/reading.ts';
import { isUnspaced, nameKey, wordSet } from '../../language/words.ts';

const LONGEST_NAME_WORDS = 5;
const MOST_SPELLINGS_ADDED = 3;
/** A word typed in lower case is a name if the diary mostly uses it as one. */
const LEAST_SHARE_AS_NAME = 0.6;
const COUPLES = new Map([
  ['parents', ['mother', 'father']],
  ['grandparents', ['grandmother', 'grandfather']],
]);
const ARTICLES = wordSet('a an the my our his her their');
const PRONOUNS = wordSet('i we you he she it they there');

/** "Will" and "Rose" are names in "cinema with will" and "Rose's party", but not in "making a will". */
function isMeantAsName(
  words: QueryWord[],
  start: number,
  known: KnownName[],
  context: QueryContext,
): boolean {
  const [previous, word, next] = [words[start - 1]?.plain ?? '', words[start], words[start + 1]?.plain ?? ''];
  if (!word || (GRAMMAR_WORDS.has(word.key) && !['will', 'may'].includes(word.key))) return false;
  const isPerson = known[0]?.kind === 'person';
  const isAmbiguous = isCommonWord(word.key) || MONTH_WORDS.has(word.key);
  if (isAmbiguous && isPerson && ARTICLES.has(previous) && !word.isCapitalised) return isFamily(word.key);
  if (word.isPossessive || (word.isCapitalised && !(start === 0 && PRONOUNS.has(next)))) return true;
  if ((isPerson ? BEFORE_PERSON : BEFORE_PLACE).has(previous)) return true;
  if (GRAMMAR_WORDS.has(word.key)) return (previous === 'and' || next === 'and') && !PRONOUNS.has(next);
  const mentions = known.reduce((sum, { count }) => sum + count, 0);
  return mentions >= LEAST_SHARE_AS_NAME * context.countWord(word.key);
}

function isFamily(key: string): boolean {
  return Object.values(FAMILY_NAMES).some((names) => names.includes(key));
}

/** Notes names as searched for, and has the diary's other spellings of them searched for too. */
export function addNames(draft: QueryDraft, run: QueryWord[], known: KnownName[]): void {
  for (const { kind, name } of known) (kind === 'person' ? draft.people : draft.places).add(name);
  const typed = ` ${keyOf(draft.words)} `;
  const isTyped = (spelling: string): boolean =>
    nameKey(spelling)
      .split(' ')
      .some((part) => !TITLES.has(part) && typed.includes(` ${part} `));
  const others = known.flatMap(({ spellings }) => spellings).filter((spelling) => !isTyped(spelling));
  addAlternatives(draft, run, others.slice(0, MOST_SPELLINGS_ADDED));
}

function offerNames(draft: QueryDraft, run: QueryWord[], known: KnownName[]): void {
  take(run);
  const [best] = known;
  if (!best) return;
  const typed = typedOf(run).replace(/['’]s$/i, '');
  const exact = known.find(({ name }) => nameKey(name) === keyOf(run));
  const canList = known.length <= 2 && known.every(({ name }) => !name.includes(','));
  const label = exact?.name ?? (canList ? known.map(({ name }) => name).join(', ') : typed);
  const kind = (exact ?? best).kind;
  const chip =
    kind === 'person'
      ? ({ kind: 'who', axis: 'person' } as const)
      : ({ kind: 'where', axis: 'place' } as const);
  if (!draft.offer({ ...chip, label }, keyOf(run))) return;
  addNames(
    draft,
    run,
    known.filter((each) => each.kind === kind),
  );
}

/** "My father" is whoever the diary calls Dad. Someone else's father is not. */
function familyCalled(words: QueryWord[], start: number, names: NameBook): KnownName[] {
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

/** "William" finds Bill, but only in a diary with no William: where it has both, they may be two people. */
function calledOtherwise({ key }: QueryWord, context: QueryContext): KnownName[] {
  if (!isGivenName(key) || isCommonWord(key) || context.countWord(key) > 0) return [];
  return context.names.all().filter(({ kind, name }) => {
    const [given = ''] = kind === 'person' ? nameKey(name).split(' ') : [];
    return isNicknameOf(given, key) || (isGivenName(given) && isNicknameOf(key, given));
  });
}

/** Chinese and Japanese have no spaces, so there a name may lie inside a run of characters. */
function namesInside({ key }: QueryWord, names: NameBook): KnownName[] {
  if (!isUnspaced(key)) return [];
  return [...names.keys()]
    .filter((name) => name.length > 1 && isUnspaced(name) && key.includes(name))
    .flatMap((name) => names.lookUp(name));
}

/** "Mr H. Jones" is not the diary's Mr H. */
function endsMidName(run: QueryWord[], next: QueryWord | undefined): boolean {
  const last = run.at(-1);
  return (
    last?.key.length === 1 &&
    last.trail === '.' &&
    next?.isCapitalised === true &&
    TITLES.has(run[0]?.key ?? '')
  );
}

export function readNames(draft: QueryDraft, context: QueryContext): void {
  for (const { start, run } of untakenRuns(draft.words, LONGEST_NAME_WORDS)) {
    if (run.slice(0, -1).some(({ trail }) => /[,;]/.test(trail))) continue;
    if (endsMidName(run, draft.words[start + run.length])) continue;
    const known = context.names.lookUp(keyOf(run));
    if (known.length > 0 && (run.length > 1 || isMeantAsName(draft.words, start, known, context))) {
      offerNames(draft, run, known);
    } else if (run.length === 1 && run[0]) {
      const implied = [
        ...familyCalled(draft.words, start, context.names),
        ...namesInside(run[0], context.names),
        ...calledOtherwise(run[0], context),
      ];
      if (implied.length > 0) offerNames(draft, run, implied);
    }
  }
}
