import { omit } from 'es-toolkit';
import { sheetOf } from '../diary/annexes.ts';
import { AXES, type Axis, type QueryEncoding } from '../diary/encoding.ts';
import { dayText, type WallClock } from '../diary/when.ts';
import type { Language } from '../language/language.ts';
import { fold } from '../language/words.ts';
import { answersOf } from './answers/answer.ts';
import { dateOf } from './answers/dating.ts';
import type { Answer } from './answers/types.ts';
import { type Lenses, leadsAcross, rankerAcross } from './blend/across.ts';
import { partialMatchOf } from './check/partial.ts';
import { judge, type Verdict } from './check/verdict.ts';
import { explainer, hitsOf } from './explain/hit.ts';
import { tellingSentence } from './explain/marks.ts';
import type { Catalogue } from './index/catalogue.ts';
import { countOf, isAnywhere, type Pattern } from './index/keywords/lookup.ts';
import { standInsFor, wordPattern } from './index/keywords/word-patterns.ts';
import { readQuery } from './query/read-query.ts';
import { arrange } from './rank/arrange.ts';
import { LIKELY_POINTS } from './rank/likely.ts';
import { type Ranked, type Ranker, SHORTLIST_MEMORIES } from './rank/rank.ts';
import type { Hit, Readers, SearchRequest, SearchResponse, View } from './types.ts';

/** "The day after we moved" is ranked against this many guesses at which entry tells of the move. */
const EVENT_GUESSES = 6;
/** Points of score behind the best guess at which another one counts for a third. */
const EVENT_FADE = 6;

interface Checked {
  ranked: Ranked;
  verdict: Verdict;
  answers: Answer[];
}

/** All of a request that its ranking depends on. */
export function rankingKeyOf(request: SearchRequest): unknown {
  return [
    omit(request, ['sort', 'period', 'limit', 'isGlance']),
    Math.max(request.limit, SHORTLIST_MEMORIES),
  ];
}

function patternOf(word: string, language?: Language): Pattern {
  return { ...wordPattern(fold(word)), only: language && [language] };
}

function gateOf({ gate }: QueryEncoding): Record<Axis, number> {
  return Object.fromEntries(AXES.map((axis, at) => [axis, gate[at]])) as Record<Axis, number>;
}

/** One query, from the words typed to the results shown: read, encode, rank, check, answer, arrange, explain. */
export class Search {
  readonly #lenses: Lenses;
  readonly #catalogue: Catalogue;
  readonly #request: SearchRequest;
  /** Whether this looks up the event that dates another query. It is not dated by a further event itself. */
  readonly #isEvent: boolean;
  #ranker: Ranker<Ranked> | null = null;
  #ranked: Ranked | null = null;
  /** By the readers that did the checking. */
  readonly #checked = new Map<string, Checked>();

  constructor(lenses: Lenses, request: SearchRequest, { isEvent = false } = {}) {
    this.#isEvent = isEvent;
    this.#lenses = lenses;
    this.#catalogue = lenses.text.corpus.catalogue;
    this.#request = request;
  }

  async respond(view: View, readers: Readers, signal?: AbortSignal): Promise<SearchResponse> {
    const key = readers === 'later' ? readers : readers.map(({ modelId }) => modelId).join();
    // Once the results have been checked, another view of them need not wait to be checked again.
    const known = readers === 'later' ? [...this.#checked.values()].at(-1) : this.#checked.get(key);
    const isGlance = view.isGlance === true && (readers === 'later' || readers.length === 0);
    const checked = known ?? (await this.#check(readers, isGlance, signal));
    const { ranked, verdict, answers } = checked;
    const { isRough } = ranked.ranking;
    if (readers !== 'later' && !isRough) this.#checked.set(key, checked);

    const { reading, encoding, terms } = ranked.query;
    const isEmpty = terms.length === 0 && reading.chips.length === 0;
    const good = isEmpty ? [] : verdict.good;
    const leadsOrder = reading.order !== null && (view.sort ?? 'best') === 'best' && !view.period;
    const shown = isEmpty ? [] : arrange(ranked, verdict, view);
    const matches = good.map((memory) => {
      const { id, when } = this.#catalogue.recordAt(memory);
      return { id, when };
    });
    return {
      reading,
      hits: await hitsOf(ranked, explainer(ranked, verdict), shown, leadsOrder),
      isRough,
      matches,
      checking: verdict.checking,
      confident: good.length > 0,
      partial: good.length === 0 && verdict.checking !== 'pending' ? partialMatchOf(ranked) : null,
      answers,
      isMultilingual: leadsAcross(this.#lenses, ranked),
      gate: encoding && gateOf(encoding),
    };
  }

  async #check(readers: Readers, isGlance: boolean, signal?: AbortSignal): Promise<Checked> {
    const { ranker, isAnchored } = this.#ranker
      ? { ranker: this.#ranker, isAnchored: false }
      : await this.#prepare(readers, signal);
    const ranked = this.#ranked ?? (await ranker(isGlance));
    // A date taken from an event is only as good as the check of that event, so such a ranking is not kept.
    if (!isAnchored) this.#ranker = ranker;
    if (!isAnchored && !ranked.ranking.isRough) this.#ranked = ranked;
    const verdict = await judge(ranked, readers, signal);
    if (isAnchored && readers === 'later')
      return { ranked, verdict: { ...verdict, checking: 'pending', good: [] }, answers: [] };
    const { claims } = ranked.query.language;
    const decider = verdict.checking === 'done' && readers !== 'later' ? readers.at(-1) : undefined;
    const answers =
      decider && claims ? await answersOf({ ...ranked, claims }, verdict, decider, this.#request) : [];
    return { ranked, verdict, answers };
  }

  async #prepare(
    readers: Readers,
    signal?: AbortSignal,
  ): Promise<{ ranker: Ranker<Ranked>; isAnchored: boolean }> {
    const catalogue = this.#catalogue;
    const { layout, names, knowledge, language, languages } = catalogue;
    const { text, now, hemisphere, dismissed = [] } = this.#request;
    let isAnchored = false;
    const reading = await readQuery(text, {
      now,
      hemisphere,
      span: layout.span,
      names,
      language,
      languages,
      facts: knowledge.facts,
      dismissed,
      countWord: (word, only) => countOf(catalogue, patternOf(word, only)),
      hasWord: (word, only) => isAnywhere(catalogue, patternOf(word, only)),
      hasStandIn: (word, isUnfinished) =>
        isAnywhere(catalogue, ...standInsFor(catalogue, word, isUnfinished)),
      findEvents: async (event) => {
        if (this.#isEvent) return [];
        isAnchored = true;
        return this.#findEvents(event, readers, signal);
      },
    });
    return { ranker: await rankerAcross(this.#lenses, this.#request, reading), isAnchored };
  }

  /** Until it has been checked, an event is taken to be in the entries that rank best for it. */
  async #findEvents(
    text: string,
    readers: Readers,
    signal?: AbortSignal,
  ): Promise<{ when: WallClock; weight: number }[]> {
    const { now, hemisphere, without } = this.#request;
    const request = { text, now, hemisphere, without, limit: EVENT_GUESSES };
    const { hits, checking } = await new Search(this.#lenses, request, {
      isEvent: true,
    }).respond(request, readers, signal);
    const { language } = this.#catalogue;
    const best = hits[0]?.score ?? 0;
    const tellsOfIt = (hit: Hit): boolean =>
      hit.isGood || (checking === 'pending' && hit.score >= best - LIKELY_POINTS);
    return hits.filter(tellsOfIt).flatMap((hit) => {
      const telling = { ...hit, memory: sheetOf(hit.memory, hit.annex) };
      const day = dateOf(
        { ...telling, sentence: tellingSentence(telling, language), pointed: null },
        language,
        hemisphere,
      )?.from;
      const weight = Math.min(1, Math.exp((hit.score - best) / EVENT_FADE));
      return day === undefined ? [] : { when: dayText(day), weight };
    });
  }
}
