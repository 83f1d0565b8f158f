import type { NameClues } from '../../language/language.ts';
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
import { isUnspaced, nameKey } from '../../language/words.ts';

const LONGEST_NAME_WORDS = 5;
const MOST_SPELLINGS_ADDED = 3;

/** Notes names as searched for, and has the diary's other spellings of them searched for too. */
export function addNames(
  draft: QueryDraft,
  run: QueryWord[],
  known: KnownName[],
  { titles }: NameClues,
): void {
  const label = typedOf(run).replace(/['’]s$/i, '');
  draft.named.push({ axis: known[0]?.kind ?? 'person', label, names: known.map(({ name }) => name) });
  const typed = ` ${keyOf(draft.words)} `;
  // A title counts where it is all that was typed: "the King" needs no "King Street" beside it.
  const isTyped = (spelling: string): boolean =>
    nameKey(spelling)
      .split(' ')
      .some((part) => part === keyOf(run) || (!titles.has(part) && typed.includes(` ${part} `)));
  const others = known.flatMap(({ spellings }) => spellings).filter((spelling) => !isTyped(spelling));
  addAlternatives(draft, run, others.slice(0, MOST_SPELLINGS_ADDED));
}

function offerNames(draft: QueryDraft, run: QueryWord[], known: KnownName[], clues: NameClues): void {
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
  const ofThatKind = known.filter((each) => each.kind === kind);
  addNames(draft, run, ofThatKind, clues);
}

/** "William" finds Bill, but only in a diary with no William: where it has both, they may be two people. */
function calledOtherwise({ key }: QueryWord, context: QueryContext): KnownName[] {
  const { isGivenName, isCommonWord, isNicknameOf } = context.language.names;
  if (!isGivenName(key) || isCommonWord(key) || context.hasWord(key)) return [];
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
function endsMidName(run: QueryWord[], next: QueryWord | undefined, { titles }: NameClues): boolean {
  const last = run.at(-1);
  return (
    last?.key.length === 1 &&
    last.trail === '.' &&
    next?.isCapitalised === true &&
    titles.has(run[0]?.key ?? '')
  );
}

export function readNames(draft: QueryDraft, context: QueryContext): void {
  const clues = context.language.names;
  for (const { start, run } of untakenRuns(draft.words, LONGEST_NAME_WORDS)) {
    if (run.slice(0, -1).some(({ trail }) => /[,;]/.test(trail))) continue;
    if (endsMidName(run, draft.words[start + run.length], clues)) continue;
    const known = context.names.lookUp(keyOf(run));
    if (known.length > 0 && (run.length > 1 || clues.isMeantAsName(draft.words, start, known, context))) {
      offerNames(draft, run, known, clues);
    } else if (run.length === 1 && run[0]) {
      const implied = [
        ...clues.familyCalled(draft.words, start, context.names),
        ...namesInside(run[0], context.names),
        ...calledOtherwise(run[0], context),
      ];
      if (implied.length > 0) offerNames(draft, run, implied, clues);
    }
  }
}
