import { isDocument, locate, type Sheet } from '../../diary/annexes.ts';
import type { Span } from '../../diary/memory.ts';
import type { Claim, Cues, Reader } from '../../diary/reader.ts';
import type { QueryReading } from '../../language/reading.ts';
import { type Finding, findingsIn, tellingSentence } from '../explain/marks.ts';
import { passageAt, passagesIn } from '../index/layout.ts';
import type { Query } from '../rank/query.ts';
import type { Scored } from '../rank/scorer.ts';
import { cuesOf, oddsOf, passagesByEvent, type Readable } from './cues.ts';
import { excerptOf, type Picked, pickedIn } from './excerpt.ts';
import { eventTermsOf } from './named.ts';

const PLAIN_ODDS = 1;
/** The odds are fitted to tell true from false. For ordering, the ranking deserves this much more say. */
const RANKING_SAY = 0.5;

/** What a reader made of one entry. */
export interface Testimony {
  scored: Scored;
  memory: Sheet;
  /** The passage that bears the query out best, by its number and in the memory's text. */
  passage: number;
  span: Span;
  sentence: Span;
  picked: Picked | null;
  cues: Cues;
  /** Log-odds that the entry tells of the event or, for a question that wants words, that `picked` is right. */
  odds: number;
  isGood: boolean;
  /** Whether an answer may rest on it. */
  isSure: boolean;
}

export function claimOf({ claim, asked }: QueryReading): Claim {
  if (asked === null) return { text: claim, kind: 'description' };
  const isOccasion = asked === 'when' || asked === 'how-long-ago' || asked === 'how-often';
  return { text: claim, kind: isOccasion ? 'occasion' : 'words' };
}

const standingOf = ({ odds, cues }: Testimony): number => odds - RANKING_SAY * cues.behind;
export const likeliestFirst = (a: Testimony, b: Testimony): number => standingOf(b) - standingOf(a);

/** Plans, failures, anniversaries and other people's doings are no occasions, whatever a reader says. */
export const isOccasion = ({ cues }: Testimony): boolean => cues.unreal + cues.another + cues.apart === 0;

function hasEveryWord(sentence: Span, marks: Finding[], query: Query): boolean {
  const inSentence = marks.filter(
    ({ kind, start }) => kind === 'word' && start >= sentence.start && start < sentence.end,
  );
  const terms = eventTermsOf(query);
  return terms.length > 0 && terms.every((term) => inSentence.some((mark) => mark.term === term));
}

interface Options {
  passageCount?: number;
  second?: number;
  claim?: Claim;
}

/** Reads the likeliest of an entry's passages, and gives the best reading. Null if none could be read. */
export async function readEntry(
  ranked: Readable,
  reader: Reader,
  scored: Scored,
  { passageCount = 1, second = 0, claim = claimOf(ranked.query.reading) }: Options,
): Promise<Testimony | null> {
  const { corpus, query, ranking } = ranked;
  const { catalogue } = corpus;
  const { calibration } = reader;
  const judgement = claim.kind === 'words' ? calibration.words : calibration.event;
  const [whole] = await corpus.loadMemories([catalogue.recordAt(scored.memory).id]);
  if (!whole) return null;

  const likeliest = passagesByEvent(ranked, scored);
  const passages = likeliest.slice(0, passageCount);
  // A document dates nothing, so the entry's own account of the occasion is read too, and goes before it.
  const isOwn = (passage: number): boolean =>
    !isDocument(locate(whole, passageAt(catalogue.layout, passage)).sheet);
  const mayDate = ({ memory, isGood }: Pick<Testimony, 'memory' | 'isGood'>): number =>
    Number(claim.kind === 'occasion' && isGood && !isDocument(memory));
  if (claim.kind === 'occasion' && !passages.some(isOwn))
    passages.push(likeliest.find(isOwn) ?? (passagesIn(catalogue.layout, scored.memory)[0] as number));

  let best: Testimony | null = null;
  for (const passage of passages) {
    const { key, ...indexed } = passageAt(catalogue.layout, passage);
    const { sheet: memory, span } = locate(whole, indexed);
    const row = ranking.evidence.get(passage)?.row ?? (await corpus.readRows([key]))[0];
    const excerpt = excerptOf(memory, span, row, calibration.reach, query.language);
    if (!excerpt || !ranked.claims.canBeRead(excerpt.text)) continue;
    const reading = await reader.read(claim, { text: excerpt.text, cache: excerpt.cache });
    const found = reading.answer && pickedIn(excerpt, reading.answer);
    const namesSomeone = catalogue.names.findIn(found?.text ?? '').some(({ kind }) => kind === 'person');
    const picked = found && ranked.claims.couldAnswer(query.reading, found.text, namesSomeone) ? found : null;
    const marks = findingsIn(memory, span, ranking.evidence.get(passage), query, catalogue.names);
    const sentence = tellingSentence({ memory, passage: span, marks }, query.language);
    const spot = { scored, passage, second, sentence: memory.text.slice(sentence.start, sentence.end) };
    const cues = cuesOf(ranked, spot, picked ? reading : { ...reading, answer: null });
    const odds = oddsOf(cues, judgement);
    const isGood = odds >= judgement.good;
    if (best && (mayDate(best) - mayDate({ memory, isGood }) || best.odds - odds) >= 0) continue;
    // A sentence that has every word of the event needs less, once the reader assents.
    const isPlain =
      claim.kind !== 'words' &&
      odds >= PLAIN_ODDS &&
      reading.support > 0 &&
      hasEveryWord(sentence, marks, query);
    const isSure = isPlain || (odds >= judgement.sure && (claim.kind !== 'words' || picked !== null));
    best = {
      scored,
      memory,
      passage,
      span,
      sentence,
      picked,
      cues,
      odds,
      isGood,
      isSure,
    };
  }
  return best;
}
