import type { Fact } from '../../diary/facts.ts';
import { factsFor, finalMeaning, LONGEST_PHRASE_WORDS, phraseKey } from '../../language/fact-keys.ts';
import type { NameClues } from '../../language/language.ts';
import {
  addAlternatives,
  keyOf,
  type QueryDraft,
  type QueryWord,
  take,
  untakenRuns,
} from '../../language/query-draft.ts';
import type { QueryContext } from '../../language/reading.ts';
import { nameKey } from '../../language/words.ts';
import { addNames } from './read-names.ts';

/** An alias for "Will" or "May" must not fire on the verb. In lower case the name reader decides. */
function isOrdinaryUse([word, second]: QueryWord[], { kind }: Fact, { grammarWords }: NameClues): boolean {
  return kind === 'alias' && !!word && !second && !word.isCapitalised && grammarWords.has(word.key);
}

function applyFact(
  draft: QueryDraft,
  run: QueryWord[],
  fact: Extract<Fact, { means: string }>,
  context: QueryContext,
): void {
  take(run);
  const meaning = finalMeaning(fact.means, context.facts);
  const key = nameKey(meaning);
  const alike = context.names.lookUp(key);
  const exact = alike.filter(({ name, spellings }) =>
    [name, ...spellings].some((each) => nameKey(each) === key),
  );
  const known = exact.length > 0 ? exact : alike;

  const axis = known[0]?.kind ?? (fact.kind === 'relation' ? 'person' : 'event');
  const label = `${fact.phrase}: ${fact.means}`;
  if (!draft.offer({ kind: 'fact', axis, label }, `${phraseKey(fact.phrase)}=${key}`)) return;
  if (known.length > 0) addNames(draft, run, known, context.language.names);
  else addAlternatives(draft, run, [meaning]);
  // Entries seldom give a sister's surname. Her first name is searched for as a word, and claimed of nobody.
  const joins = context.names.possibleJoins().filter(({ full }) => known.some(({ name }) => name === full));
  const firstNames = joins.map(({ first }) => first).filter((first) => nameKey(first) !== keyOf(run));
  addAlternatives(draft, run, firstNames);
}

/** Fills in what the user has said that a phrase means. Periods are left to the date reader. */
export function readFacts(draft: QueryDraft, context: QueryContext): void {
  if (context.facts.length === 0) return;
  const clues = context.language.names;
  for (const { start, run } of untakenRuns(draft.words, LONGEST_PHRASE_WORDS)) {
    for (const fact of factsFor(keyOf(run), context.facts)) {
      const isAnothers = fact.kind === 'relation' && clues.belongsToAnother(draft.words[start - 1]);
      if (fact.kind !== 'period' && !isAnothers && !isOrdinaryUse(run, fact, clues))
        applyFact(draft, run, fact, context);
    }
  }
}
