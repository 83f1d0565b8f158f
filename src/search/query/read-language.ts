import { sum, sumBy, uniqBy } from 'es-toolkit';
import { type Clue, cluesIn, likeliestOf, otherLanguageOf } from '../../language/detect.ts';
import type { Language } from '../../language/language.ts';
import { loadLanguage } from '../../language/load.ts';
import type { QueryContext } from '../../language/reading.ts';

/** A language with a smaller share of the diary does not get the benefit of the doubt. */
const LEAST_SHARE = 0.05;
/** That an entry has a word says less than that its language knows it: it may be a loan, or the entry misjudged. */
const USED = 0.75;
const USED_IN_MINOR = 0.25;
const MOST_CLUES = 24;

export interface QueryLanguage {
  /** Whose rules read the query. */
  language: Language;
  /** False where that is only the likeliest. */
  isShown: boolean;
}

/** Only the diary's languages and the usual one are weighed, unless the words plainly belong to none of them. */
export async function readLanguage(text: string, context: QueryContext): Promise<QueryLanguage> {
  const { language: usual, languages, names } = context;
  const all = uniqBy([...languages.map(({ language }) => language), usual], ({ code }) => code);
  const clues = cluesIn(text)
    .filter(({ folded }) => names.lookUp(folded).length === 0 || all.some(({ knows }) => knows(folded)))
    .slice(0, MOST_CLUES);
  const least = LEAST_SHARE * sumBy(languages, ({ memories }) => memories);
  const minor = languages.flatMap(({ language, memories }) => (memories < least ? language.code : []));
  const signOf = (language: Language, { folded }: Clue): number => {
    if (language.knows(folded)) return 1;
    if (!context.hasWord(folded, language)) return 0;
    return minor.includes(language.code) ? USED_IN_MINOR : USED;
  };
  const byClue = all.map((language) => clues.map((clue) => signOf(language, clue)));
  const signs = byClue.map(sum);
  const most = Math.max(...signs);
  const leaders = all.filter((_, at) => signs[at] === most);
  const isOnly = most > 0 && leaders.length === 1;
  // Other languages know few words, so it is enough that no word speaks against one.
  const own = byClue[signs.indexOf(most)] as number[];
  const isUnopposed =
    leaders[0]?.code !== usual.code && own.every((sign, at) => sign > 0 || byClue.every((each) => !each[at]));
  if (isOnly && (most * 2 > clues.length || isUnopposed))
    return { language: leaders[0] as Language, isShown: true };

  const codes = all.map(({ code }) => code);
  // Without the detector the query is read as the diary's own words suggest, which is better than no search.
  const other = await otherLanguageOf(clues, usual, codes).catch(() => null);
  if (other) return { language: all[codes.indexOf(other)] ?? (await loadLanguage(other)), isShown: true };

  const likely = leaders.filter(({ code }) => isOnly || code === usual.code || !minor.includes(code));
  const isOpen = likely.length > 1 && most === 0 && clues.length > 0;
  const guess = isOpen
    ? await likeliestOf(
        clues,
        likely.map(({ code }) => code),
      ).catch(() => null)
    : null;
  return { language: likely.find(({ code }) => code === guess) ?? likely[0] ?? usual, isShown: false };
}
