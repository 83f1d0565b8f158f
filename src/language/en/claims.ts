import type { Span } from '../../diary/memory.ts';
import type { Claims, Tense } from '../claims.ts';
import type { QueryReading } from '../reading.ts';
import { wordsOf } from '../words.ts';
import { isCommonWord } from './names/lexicon.ts';
import { ROLES } from './roles.ts';
import { stemOf } from './stems.ts';
import { STOP_WORDS } from './stop-words.ts';

/** Fewer plain words than this cannot show a language. */
const LEAST_WORDS_TO_TELL = 4;
const LEAST_ENGLISH_SHARE = 0.4;
const MOST_ANSWER_WORDS = 25;

function isEnglish(text: string): boolean {
  const letters = text.match(/\p{L}/gu)?.length ?? 0;
  if ((text.match(/\p{Script=Latin}/gu)?.length ?? 0) * 2 < letters) return false;
  const plain = wordsOf(text).filter(({ start }) => /\p{Ll}/u.test(text.charAt(start)));
  const english = plain.filter(({ folded }) => STOP_WORDS.has(folded) || isCommonWord(folded));
  return plain.length < LEAST_WORDS_TO_TELL || english.length >= LEAST_ENGLISH_SHARE * plain.length;
}

const AMOUNT =
  /\p{N}|\b(?:an? (?:hour|day|week|month|year|fortnight|minute)|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|dozen|half|quarter|fiver|tenner|grand|once|twice|free|nothing|none)\b/iu;

const PRICE = /^\p{Sc}[\d,.]+$/u;
const ASKS_FOR_A_KIND = /\b(?:what|which) (?:kind|type|sort|make|brand|model|breed|colou?r|flavou?r)\b/i;

function couldAnswer(
  { asked, text: question }: QueryReading,
  answer: string,
  namesSomeone: boolean,
): boolean {
  const words = wordsOf(answer);
  const given = new Set(wordsOf(question).map(({ folded }) => stemOf(folded)));
  const isNews = words.some(({ folded }) => !STOP_WORDS.has(folded) && !given.has(stemOf(folded)));
  if (!isNews || words.length > MOST_ANSWER_WORDS) return false;
  if (asked === 'how-much') return AMOUNT.test(answer);
  if (ASKS_FOR_A_KIND.test(question)) return !PRICE.test(answer);
  const hasName = words.some(
    ({ folded, start }) => /\p{Lu}/u.test(answer.charAt(start)) && !isCommonWord(folded),
  );
  return asked !== 'who' || namesSomeone || hasName || /^(?:my|our|the|a|an|his|her) /.test(answer);
}

/** How a sentence shows that a thing was planned, wished for or missed, or is only being looked back on. */
const UNREAL = [
  /\b(?:going to|gonna|plan(?:s|ned|ning)?|booked|hop(?:e|es|ing) to|wants? to|wanted to|dream(?:s|t|ed|ing)?|saving (?:up|for)|thinking (?:of|about)|might|maybe|one day|next (?:week|month|year)|tomorrow|if (?:i|we))\b|\b(?:i|we)(?: will| shall| should| must|['’]ll)\b/i,
  /\b(?:didn['’]t|did not|couldn['’]t|could not|never|cancell?ed|called off|postponed|missed|skipped|nearly|almost|meant to|supposed to|turned (?:it |them )?down|instead of|(?:except|without) (?:me|us))\b/i,
  /\b(?:anniversary|(?:years?|months?) (?:today |to the day )?(?:since|ago today|on from)|this time last year|(?:day|week|month|year)s? (?:after|before|since) (?:the|my|our|his|her))\b/i,
];
const FIRST_PERSON = /\b(?:i|we|me|us|my|our)\b/i;
const THIRD_PERSON = /\b(?:he|she|his|her)\b/i;
/** "My sister" is not the writer. */
const RELATION = new RegExp(`\\b(?:my|our) (?:${ROLES.join('|')})\\b`, 'gi');
/** Whoever the answer is, it is someone else. */
const ASKS_FOR_THE_DOER = /^who (?!(?:did|do|was|were|have|had) (?:i|we)\b)/i;
const ABOUT_FUTURE =
  /\b(?:will (?:i|we)|going to|plan(?:s|ned|ning)?|(?:when|where) (?:is|are|do|does|will)|whens)\b/i;
const ABOUT_BEGINNING = /\b(?:start|begin|first|get|adopt|buy|join|move|take up|meet)\b/i;

function tenseOf(question: string): Tense {
  if (ABOUT_FUTURE.test(question)) return 'future';
  return ABOUT_BEGINNING.test(question) ? 'beginning' : 'past';
}

const saysOrder = (claim: string): boolean => /\b(?:first|last|final)\b/i.test(claim);

function isUnreal(sentence: string, claim: string): boolean {
  const asked = tenseOf(claim) === 'future' ? UNREAL.slice(1) : UNREAL;
  return asked.some((pattern) => pattern.test(sentence) && !pattern.test(claim));
}

function isAnothers(sentence: string, people: Span[], claim: string): boolean {
  if (!FIRST_PERSON.test(claim)) return false;
  // "My ankle" is not "his ankle", whoever else the sentence has in it.
  const owned = [...claim.matchAll(/\b(?:my|our) (\p{L}+)/giu)].map((match) => match[1]);
  if (owned.some((thing) => new RegExp(`\\b(?:his|her|their) ${thing}\\b`, 'iu').test(sentence))) return true;
  const isWritersDeed = FIRST_PERSON.test(claim.replace(RELATION, '')) && !ASKS_FOR_THE_DOER.test(claim);
  if (!isWritersDeed || FIRST_PERSON.test(sentence)) return false;
  const isSubjectOrOwner = ({ start, end }: Span): boolean =>
    sentence.slice(0, start).trim() === '' || /^['’]s\b/.test(sentence.slice(end));
  return THIRD_PERSON.test(sentence) || people.some(isSubjectOrOwner);
}

function isAnothersRelation(sentence: string, name: string): boolean {
  const role = name.toLowerCase();
  if (!ROLES.includes(role)) return false;
  const mentions = [...sentence.matchAll(new RegExp(`(\\b(?:his|her|their) |['’]s )?\\b${role}\\b`, 'gi'))];
  return mentions.length > 0 && mentions.every(([whole, owner]) => owner && whole.endsWith(role));
}

function happeningIn({ asked, claim }: QueryReading): string | null {
  const happening = /^(?:where|who|with whom) ((?:did|were|was) (?:i|we) .+?)(?: with)?\??$/i.exec(
    claim,
  )?.[1];
  const isCompany = asked === 'who' && /\bwith\b/i.test(claim);
  return happening && (isCompany || (asked === 'where' && !ABOUT_A_THING.test(claim))) ? happening : null;
}

/** Where a thing was put is not where the entry about it was written. */
const ABOUT_A_THING =
  /\b(?:put|hide|hid|keep|kept|leave|left|store|stored|lose|lost|find|found|meet|get|buy)\b/i;

const LIGHT_VERBS = new Set('go went gone been visit visited stay stayed travel trip'.split(' '));
const WENT =
  'went|flew|drove|rode|walked|cycled|sailed|came|got|arrived|landed|travell?ed|stayed|was|were|back';
/** What stands before a place's name when the writer goes there: "we drove down to", or a sentence's opening "Back in". */
const ARRIVAL = new RegExp(
  `(?:^\\s*|\\b(?<!\\bif )(?:i|we) )(?:(?:${WENT})(?: back| up| down| over| out)? (?:to|in|at)|visited|reached) (?:the )?$`,
  'i',
);

const isVerbOfGoing = (word: string): boolean => LIGHT_VERBS.has(word.toLowerCase());

const isArrival = (opening: string): boolean => ARRIVAL.test(opening);

export const claims: Claims = {
  canBeRead: isEnglish,
  couldAnswer,
  tenseOf,
  saysOrder,
  isUnreal,
  isAnothers,
  isAnothersRelation,
  happeningIn,
  isVerbOfGoing,
  isArrival,
};
