import { CLUE, type Clue } from '../../names/mentions.ts';
import { wordSet } from '../../words.ts';

export const BEFORE_PERSON =
  wordSet(`with told tell telling met meet meeting asked ask rang ring phoned texted messaged
  emailed thanked thanks hugged kissed married invited helped gave hey hi hello dear bye congrats sorry poor named
  friend sister brother wife husband son daughter niece nephew boyfriend girlfriend partner neighbour neighbor colleague
  boss baby dog cat`);
const AFTER_PERSON =
  wordSet(`said says told tells asked asks came comes rang phoned called texted thinks thought wants
  wanted reckons gave brought bought took made sent went got did knows knew loves likes hates laughed cried who drove
  wrote ate slept sat held keeps kept found met`);
const WEAK_VERBS = wordSet('is was has had and will would can');
export const BEFORE_PLACE = wordSet(
  'in at near around round outside through via towards toward across reached visiting',
);
const JOURNEYS =
  wordSet(`go goes going went gone drove drive driving flew fly flying flight trip trips train bus coach
  ferry boat water walk walked walking rode cycled moved move moving travelled traveled back off over up down way got get
  getting thence returned arrived home been came journey visit`);
const BEFORE_THING =
  wordSet(`the a an my our his her their your some new old two watching watched watch reading read
  playing played play called on`);

export interface Surroundings {
  /** The two words before, nearest first, in lower case; empty where punctuation comes between. */
  before: [string, string];
  after: string;
  opensSentence: boolean;
  isPossessive: boolean;
}

function isPlaceContext([previous, earlier]: [string, string]): boolean {
  if (previous === 'the') return earlier === 'at';
  return BEFORE_PLACE.has(previous) || ((previous === 'to' || previous === 'from') && JOURNEYS.has(earlier));
}

export function clueFrom({ before, after, opensSentence, isPossessive }: Surroundings): Clue {
  const acts = AFTER_PERSON.has(after);
  if (opensSentence) {
    const isSubject = acts || isPossessive || WEAK_VERBS.has(after) || after.endsWith('ed');
    return isSubject ? CLUE.subject : CLUE.opening;
  }
  if (BEFORE_PERSON.has(before[0])) return CLUE.person;
  if (!isPossessive && isPlaceContext(before)) return CLUE.place;
  if (BEFORE_THING.has(before[0])) return CLUE.thing;
  if (isPossessive) return before[0] === 'at' ? CLUE.person : CLUE.owner;
  if (before[0] === 'to' || before[0] === 'from') return CLUE.toward;
  const isCompanion = before[0] === 'and' && (before[1] === 'me' || before[1] === 'i');
  return acts || isCompanion ? CLUE.person : CLUE.capital;
}
