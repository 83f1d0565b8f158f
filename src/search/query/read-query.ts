import type { Language } from '../../language/language.ts';
import { createDraft, type QueryDraft, type QueryWord, render } from '../../language/query-draft.ts';
import type { Named, QueryContext, QueryReading } from '../../language/reading.ts';
import { fold } from '../../language/words.ts';
import { readOperators } from './operators.ts';
import { readFacts } from './read-facts.ts';
import { readLanguage } from './read-language.ts';
import { readNames } from './read-names.ts';
import { correctSpelling } from './spelling.ts';

/** A pasted page is searched for as it stands: only its opening is read for dates and names. */
const MOST_WORDS_READ = 60;

function isContent(word: QueryWord, { isStopWord }: Language): boolean {
  return word.core !== '' && (word.isTaken || !isStopWord(fold(word.core)));
}

function topicOf({ words }: QueryDraft, hasOtherCriteria: boolean, language: Language): string {
  const topic = words.filter(({ isTopic }) => isTopic);
  if (topic.some((word) => isContent(word, language))) return render(topic);
  return hasOtherCriteria ? '' : render(words);
}

function unknownWordsOf({ words }: QueryDraft, context: QueryContext): string[] {
  const plainWords = words.filter(
    (word) => word.isTopic && !word.isTaken && isContent(word, context.language),
  );
  return plainWords.map(({ key }) => key).filter((key) => /^\p{L}{3,}$/u.test(key) && !context.hasWord(key));
}

/** The numbers that were taken for dates. A year with a date's words beside it is nothing else. */
function figuresOf({ words }: QueryDraft): string[] {
  const isDated = (word: QueryWord | undefined): boolean => !!word && !word.isTopic && !word.isAsking;
  const isBareYear = (at: number): boolean =>
    /^\d{4}$/.test(words[at]?.core ?? '') && !isDated(words[at - 1]) && !isDated(words[at + 1]);
  return words
    .filter((word, at) => isDated(word) && (/^\d+(?:[-/.]\d+)+$/.test(word.core) || isBareYear(at)))
    .map(({ core }) => core);
}

function namesOf({ named }: QueryDraft, wanted: Named['axis']): string[] {
  return [...new Set(named.flatMap(({ axis, names }) => (axis === wanted ? names : [])))];
}

/** Works out what a query says of when, where, who and in what order, with a chip for each. */
export async function readQuery(text: string, diary: QueryContext): Promise<QueryReading> {
  const { language, isShown } = await readLanguage(text, diary);
  const context = { ...diary, language };
  const draft = createDraft(context.dismissed);
  const operators = readOperators(text, draft);
  const unread = draft.words.splice(MOST_WORDS_READ);

  await correctSpelling(draft, context, text);
  const asked = language.readQuestion(draft);
  readFacts(draft, context);
  const when = await language.readWhen(draft, context);
  const order = language.readOrder(draft, asked);
  readNames(draft, context);
  const unknownWords = unknownWordsOf(draft, context);

  draft.words.push(...unread);
  return {
    language: isShown ? language.code : null,
    text: render(draft.words),
    topic: topicOf(draft, when !== null || operators.tags.length > 0, language),
    claim: render(draft.words.filter(({ isTopic, isAsking }) => isTopic || isAsking)),
    chips: draft.chips,
    when: when && { ...when, figures: figuresOf(draft) },
    people: namesOf(draft, 'person'),
    places: namesOf(draft, 'place'),
    named: draft.named,
    order,
    asked,
    ...operators,
    alternatives: draft.alternatives,
    unknownWords,
  };
}
