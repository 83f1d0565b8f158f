import {
  dropFromTopic,
  plainOf,
  type QueryDraft,
  type QueryWord,
  take,
  wordsMatching,
} from '../query-draft.ts';
import type { Asked, QueryReading } from '../reading.ts';

const AUXILIARY = '(?:did|do|does|was|were|is|are|have|has|had|will|would)';
const SUBJECT = '(?: i| we| it)?';

const QUESTIONS: [Asked, RegExp][] = [
  ['how-often', new RegExp(`^how (?:often|many times|frequently)\\b(?: ${AUXILIARY}\\b${SUBJECT}\\b)?`)],
  [
    'how-long-ago',
    new RegExp(
      `^how (?:long|many (?:day|week|month|year)s) (?:ago|(?:is it |has it been )?since)\\b(?: ${AUXILIARY}\\b)?${SUBJECT}\\b`,
    ),
  ],
  [
    'when',
    new RegExp(
      `\\b(?:when|(?:(?:in|on) )?(?:what|which) (?:day|date|week|month|year)) ${AUXILIARY}\\b${SUBJECT}\\b`,
    ),
  ],
  [
    'where',
    new RegExp(
      `^(?:where|(?:(?:in|to) )?(?:what|which) (?:city|town|country|place)) ${AUXILIARY}\\b${SUBJECT}\\b`,
    ),
  ],
  [
    'who',
    new RegExp(
      `^with whom\\b(?: ${AUXILIARY}\\b${SUBJECT}\\b)?|^who ${AUXILIARY} (?:i|we)\\b|^who (?=.*\\b(?:with|came|was there|was at)\\b)`,
    ),
  ],
];

/** Openings that make a question of whatever follows. "What I bought" and "where we ate" only describe a memory. */
const OPENINGS: [Asked, RegExp][] = [
  ['when', /^whens\b|^whats?(?: is| was)? the date\b/],
  // "What was the cake for my birthday" asks for a cake.
  ['when', /^whats?(?: is| was)? (?!.*\b(?:for|on|at|after|before)\b).*\b(?:birthday|date of birth)$/],
  ['how-much', /^how (?:much|many|long|far|old|big|tall|high|heavy|fast|hot|cold)\b/],
  ['why', /^(?:why|how come)\b/],
  ['where', /^wheres?\b(?! (?:i|we)\b)/],
  ['who', /^(?:(?:to|from|for) )?who(?:m|se|s)?\b(?! (?:i|we)\b)/],
  ['what', /^(?:(?:in|on|at|to|for|from) )?(?:whats?|which)\b(?! (?:i|we)\b)/],
  ['what', new RegExp(`^how ${AUXILIARY}\\b|^(?:the )?name of\\b`)],
];

const LIGHT_VERB = /^(?:(?:first|last|ever) )?(?:go|see|been)(?= \S)/;

const WRITINGS = '(?:(?:diary|journal) )?(?:entries|entry|notes?|messages?|memories|memory|pages?|days?)';
const SPEAK_OF =
  '(?:mention(?:s|ed|ing)?|contain(?:s|ed|ing)?|includ(?:es?|ed|ing)|discuss(?:es|ed|ing)?|(?:talk|speak)(?:s|ed|ing)? (?:about|of)|refer(?:s|red|ring)? to|(?:is|are|was|were) about|says? (?:anything |something )?about|(?:has|have|with|uses?) the (?:word|phrase|term))(?: the (?:word|phrase|term))?';
const I_WROTE = 'i (?:ever )?(?:mention(?:ed)?|(?:write|wrote|written|talk|talked) (?:anything )?about)';

/** Ways of asking which entries have a thing in them. The entries are the answer, so they make no question. */
const ASKING_FOR_ENTRIES = [
  `^(?:please )?(?:(?:show|find|list|give|get)(?: me)? |(?:are|is) there |do i have |do |does |(?:in )?(?:which|what) )?(?:(?:all|any|every|an?|the|of|my|one) )*${WRITINGS} (?:(?:(?:that|which) )?${SPEAK_OF}|(?:where |in which |did |do |have )?${I_WROTE})`,
  `^(?:where (?:did|do|have)|have|did) ${I_WROTE}`,
  '^(?:(?:show|find)(?: me)? |is there )?(?:(?:all|any|every) )?(?:mentions? of|references? to)',
  `^(?:please )?(?:search|look|check)(?: in| through)? (?:my|the) (?:diary|journal|${WRITINGS}) for`,
].map((pattern) => new RegExp(`(?:${pattern})(?= \\S)`));

/** Ways of opening a search that say nothing of the memory. */
const FILLERS = [
  /^(?:please )?(?:show|find|search for|look for|tell|remind)(?: me)?(?: all| the| my| any)? (?:(?:entries|entry|notes?|messages?|memories)\b(?: about| of| with| from| where| mentioning)?|about|of)\b/,
  /^(?:all |any )?(?:entries|notes|messages|memories|anything|everything) (?:about|of|from|mentioning)\b/,
  /\bwhat (?:did|do) (?:i|we) (?:do|get up to|write)(?: about)?\b/,
  /\bwhat (?:was|were) (?:i|we) (?:doing|up to)\b|\bwhat (?:i|we) (?:did|got up to|were doing|was doing)\b/,
  /^what (?:happened|was happening|went on|was going on)\b/,
  /^(?:do you )?remember when\b|^(?:that|the) time (?:when|that|where)?(?= ?(?:i|we)\b)/,
  /\b(?:maybe|perhaps|probably|possibly|i (?:think|believe|guess|reckon|suppose)|if i (?:remember|recall)(?: right(?:ly)?| correctly)?)\b/,
];

/** "First" and "last" in these say nothing of order. */
const SET_PHRASE =
  /^(?:first (?:aid|class|name|floor|thing|prize|place|gear|half|birthday|anniversary|edition)|last (?:minute|name|orders|straw|resort|rites|night|half)) /;

type OrderPhrase = [order: 'first' | 'last', pattern: RegExp, staysInTopic: boolean];

/** "When did I last see Priya", once "when did I" is gone. */
const ORDERS_IN_QUESTIONS: OrderPhrase[] = [
  ['last', /(?<=^|^(?!(?:the|my|our|at) )\S+ )last\b(?! time)/, false],
];

const ORDERS: OrderPhrase[] = [
  ['first', /\b(?:(?:for )?the )?(?:very )?(?:first|1st|earliest) (?:ever )?time\b(?: that| when)?/, false],
  ['last', /\b(?:(?:for )?the )?(?:very )?(?:last|latest|final|most recent) time\b(?: that| when)?/, false],
  ['last', /\b(?:most recent(?:ly)?|latest|newest)\b/, false],
  ['first', /\bearliest\b/, false],
  ['first', /(?<!\bat )\bfirst\b/, true],
  ['last', /(?<=^|\b(?:the|my|our|i|we|his|her|their|very) )(?:last|final)\b(?= \S)/, true],
];

function untaken(words: QueryWord[]): QueryWord[] {
  return words.some(({ isTaken }) => isTaken) ? [] : words;
}

function setAside(words: QueryWord[]): void {
  take(words);
  dropFromTopic(words);
}

function markAsking(words: QueryWord[]): void {
  dropFromTopic(words);
  for (const word of words) word.isAsking = true;
}

export function readOrder(draft: QueryDraft, asked: Asked | null): QueryReading['order'] {
  const words = draft.words.filter(({ isTopic }) => isTopic);
  for (const [order, pattern, staysInTopic] of asked ? [...ORDERS_IN_QUESTIONS, ...ORDERS] : ORDERS) {
    const run = untaken(wordsMatching(words, pattern));
    if (!run[0] || SET_PHRASE.test(`${plainOf(words.slice(words.indexOf(run[0])))} `)) continue;
    const label = order === 'first' ? 'The first time' : 'The last time';
    if (!draft.offer({ kind: 'order', axis: 'time', label }, order)) return null;
    if (!staysInTopic) dropFromTopic(run);
    return order;
  }
  return null;
}

export function readQuestion(draft: QueryDraft): Asked | null {
  for (const filler of [...ASKING_FOR_ENTRIES, ...FILLERS])
    setAside(untaken(wordsMatching(draft.words, filler)));
  for (const [asked, pattern] of QUESTIONS) {
    const run = untaken(wordsMatching(draft.words, pattern));
    if (run.length === 0) continue;
    // Entries say "Skating!" or "Lunch with Priya", and seldom that the writer went or saw.
    const rest = draft.words.slice(draft.words.indexOf(run[0] as QueryWord) + run.length);
    take(run);
    markAsking([...run, ...wordsMatching(rest, LIGHT_VERB).slice(-1)]);
    return asked;
  }
  const words = draft.words.filter(({ isTopic }) => isTopic);
  const opened = OPENINGS.find(([, pattern]) => pattern.test(plainOf(words)));
  if (opened) return opened[0];
  // Without its question mark, "when Tom left" only describes a memory.
  const [first] = draft.words;
  if (first?.plain !== 'when' || first.isTaken || !draft.words.at(-1)?.trail.includes('?')) return null;
  take([first]);
  markAsking([first]);
  return 'when';
}
