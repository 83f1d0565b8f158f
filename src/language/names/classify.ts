import { sumBy } from 'es-toolkit';
import type { NameKind } from '../../diary/facts.ts';
import type { NameClues } from '../language.ts';
import type { Clue } from './mentions.ts';
import { CLUE } from './mentions.ts';

export type ClueCounts = Partial<Record<Clue, number>>;

/** One plain clue, such as "with" or "in", is worth 2. */
const LEAST_SCORE = 2;
const LEAST_SCORE_OF_COMMON_WORD = 5;
/** Out of hundreds of mentions, a few fall beside "with" or "in" by chance. */
const LEAST_SCORE_PER_MENTION = 0.25;

const IN_SENTENCE = [
  CLUE.person,
  CLUE.place,
  CLUE.program,
  CLUE.toward,
  CLUE.owner,
  CLUE.thing,
  CLUE.capital,
];
/** So many entries saying "in Paris" are not about a contact called Paris, nor the other way round. */
const LEAST_CLUES_AGAINST_FIELD = 3;

/** Whether all that the diary does with a capitalised word in its text makes it a person, a place or neither. */
export function classify(key: string, counts: ClueCounts, clues: NameClues): NameKind | null {
  const count = (clue: Clue): number => counts[clue] ?? 0;
  const [personFields, placeFields] = [count(CLUE.personField), count(CLUE.placeField)];
  if (personFields + placeFields === 0) return classifyByText(key, count, clues);
  const [asPerson, asPlace] = [count(CLUE.person), count(CLUE.place)];
  const isClear =
    Math.max(asPerson, asPlace) >= LEAST_CLUES_AGAINST_FIELD * (1 + Math.min(asPerson, asPlace));
  const byText = asPerson > asPlace ? 'person' : 'place';
  if (isClear && classifyByText(key, count, clues) === byText) return byText;
  return personFields >= placeFields ? 'person' : 'place';
}

function classifyByText(key: string, count: (clue: Clue) => number, clues: NameClues): NameKind | null {
  const { isCommonWord, isGivenName, isWorldPlace, familyWords, months } = clues;
  if (count(CLUE.titled) > 0) return 'person';
  if (count(CLUE.landmark) > 0) return 'place';

  const words = key.split(' ');
  const [firstWord = ''] = words;
  const isCommon = words.every(isCommonWord);
  const isGiven = (isGivenName(firstWord) || familyWords.has(key)) && !months.has(key);
  const isProgram = count(CLUE.program) > Math.max(count(CLUE.place), count(CLUE.person) / 3);
  if (isProgram && (!isGiven || (isCommon && count(CLUE.person) === 0)) && !isWorldPlace(key)) return null;
  const inSentence = sumBy(IN_SENTENCE, count);
  const total = inSentence + count(CLUE.subject);
  if (inSentence === 0 && (isCommon || !(isGiven || isWorldPlace(key)) || total === 0)) return null;

  const familiarity = isCommon ? 1 : 1 + total / 2;
  const person =
    2 * count(CLUE.person) +
    1.5 * count(CLUE.owner) +
    count(CLUE.subject) +
    (isGiven ? familiarity + 0.5 : 0);
  const journeys =
    2 * count(CLUE.place) + count(CLUE.program) + (isGiven || isCommon ? 0 : count(CLUE.toward));
  const place = journeys + (isWorldPlace(key) ? 2 + total : 0);
  const best = Math.max(person, place);
  const least =
    isCommon && !(isGiven && person > place) && !isWorldPlace(key) ? LEAST_SCORE_OF_COMMON_WORD : LEAST_SCORE;
  if (best < Math.max(least, total * LEAST_SCORE_PER_MENTION) || best <= 2 * count(CLUE.thing) - place)
    return null;
  return person > place ? 'person' : 'place';
}
