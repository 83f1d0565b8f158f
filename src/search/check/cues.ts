import { clamp, mean, sumBy } from 'es-toolkit';
import type { Cues, Judgement, PassageReading } from '../../diary/reader.ts';
import { CUES } from '../../diary/reader.ts';
import type { Claims } from '../../language/claims.ts';
import { wordsOf } from '../../language/words.ts';
import { holds } from '../index/keywords/lookup.ts';
import type { Term } from '../index/keywords/terms.ts';
import { passagesIn } from '../index/layout.ts';
import type { Ranked } from '../rank/rank.ts';
import type { Scored } from '../rank/scorer.ts';
import { bestOf, similaritiesOf } from '../rank/token-evidence.ts';
import { eventTermsOf, termsOfName } from './named.ts';

/** Points of score. Further behind the best than this says no more against an entry. */
const MOST_BEHIND = 8;
/** A reader's logits are trusted only so far. */
const MOST_MARGIN = 10;
/** What stands in for a word's likeness where nothing was encoded. */
const BY_WORDS_ALONE = { same: 0.45, other: 0.15 };
/** In likeness. */
const RANKED_PASSAGE_LEAD = 0.04;

/** The event's terms, or the names where the query has nothing else: "when did I last see Dad". */
function tellingTerms({ query }: Ranked): Term[] {
  const terms = eventTermsOf(query);
  return terms.length > 0 ? terms : query.terms;
}

/** For each telling term, how near in meaning the nearest word of some passages is. */
function likenessesIn(ranked: Ranked, passages: number[]): number[] {
  const { query, ranking } = ranked;
  const isIn =
    (passage: number) =>
    ({ found }: Term): boolean =>
      holds(found.passages, passage);
  const best = bestOf(
    passages.map((each) => similaritiesOf(query.probes, ranking.evidence.get(each)?.matches, isIn(each))),
  );
  return tellingTerms(ranked).map(
    (term) =>
      best[query.terms.indexOf(term)] ??
      (passages.some((each) => isIn(each)(term)) ? BY_WORDS_ALONE.same : BY_WORDS_ALONE.other),
  );
}

/**
 * A memory's passages, the ranked one first. Where the query names a place or a date, which hold of them all,
 * another goes first if it tells of the event plainly better.
 */
export function passagesByEvent(ranked: Ranked, { memory, passage }: Scored): number[] {
  const others = passagesIn(ranked.corpus.catalogue.layout, memory).filter(
    (each) => each !== passage && ranked.ranking.evidence.has(each),
  );
  if (others.length === 0) return [passage];
  const terms = tellingTerms(ranked);
  const { places, when } = ranked.query.reading;
  const headStart = places.length > 0 || when !== null ? RANKED_PASSAGE_LEAD : Number.POSITIVE_INFINITY;
  const worthOf = (each: number): number =>
    sumBy(likenessesIn(ranked, [each]), (likeness, at) => likeness * (terms[at] as Term).idf) /
      sumBy(terms, ({ idf }) => idf) +
    (each === passage ? headStart : 0);
  return [passage, ...others].sort((a, b) => worthOf(b) - worthOf(a));
}

/** A ranked query in a language that can be read. */
export interface Readable extends Ranked {
  claims: Claims;
}

/** A passage of an entry, with its sentence that says most about the query. */
export interface Spot {
  scored: Scored;
  passage: number;
  sentence: string;
  /** The support that a less careful reader gave the entry, or 0. */
  second: number;
}

/** Whether the entry's text has a person of the query, but not at the event: in its passage or the one before. */
function isSomeoneApart({ corpus, query, claims }: Readable, { scored, passage, sentence }: Spot): boolean {
  const passages = passagesIn(corpus.catalogue.layout, scored.memory);
  const lead = passages.filter((each) => each === passage || each === passage - 1);
  return query.reading.named.some((named) => {
    const terms = named.axis === 'person' ? termsOfName(named, query.terms) : [];
    const isIn = (each: number): boolean => terms.some(({ found }) => holds(found.passages, each));
    const isElsewhere = passages.some(isIn) && !lead.some(isIn);
    return isElsewhere || claims.isAnothersRelation(sentence, named.label);
  });
}

/** Only `behind` depends on the other entries of the diary, and it is 0 for the best. */
export function cuesOf(ranked: Readable, spot: Spot, reading: PassageReading): Cues {
  const { scored, passage, sentence, second } = spot;
  const { corpus, query, ranking } = ranked;
  const { layout, names } = corpus.catalogue;
  const { claim, people, unknownWords } = query.reading;
  const near = passagesIn(layout, scored.memory).filter((each) => Math.abs(each - passage) <= 1);
  const likenesses = likenessesIn(ranked, near);
  const others = names.findIn(sentence).filter(({ kind }) => kind === 'person');
  return {
    support: reading.support,
    margin: clamp(reading.answer?.margin ?? -MOST_MARGIN, -MOST_MARGIN, MOST_MARGIN),
    second,
    // How near in meaning the event's words are to the entry's: on average, and for the worst matched.
    likeness: mean(likenesses) || 0,
    weakest: Math.min(1, ...likenesses),
    behind: Math.min(MOST_BEHIND, (ranking.scored[0]?.score ?? 0) - scored.score),
    unreal: Number(ranked.claims.isUnreal(sentence, claim)),
    another: Number(people.length === 0 && ranked.claims.isAnothers(sentence, others, claim)),
    apart: Number(isSomeoneApart(ranked, spot)),
    // A name that the diary never uses.
    stranger: Number(
      wordsOf(claim)
        .slice(1)
        .some(({ folded, start }) => /\p{Lu}/u.test(claim.charAt(start)) && unknownWords.includes(folded)),
    ),
  };
}

export function oddsOf(cues: Cues, { weights, bias }: Pick<Judgement, 'weights' | 'bias'>): number {
  return CUES.reduce((sum, cue) => sum + weights[cue] * cues[cue], bias);
}
