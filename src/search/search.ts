import { AXES, type Axis, type Encoder, type QueryEncoding } from '../diary/encoding.ts';
import { dayText, type WallClock } from '../diary/when.ts';
import type { QueryReading } from '../language/reading.ts';
import { fold } from '../language/words.ts';
import { answerOf, hitsNeededFor } from './answers/answer.ts';
import { dateOfHit } from './answers/date-of-hit.ts';
import { explainer } from './explain/hit.ts';
import { find } from './index/keywords/lookup.ts';
import { readQuery } from './query/read-query.ts';
import { arrange } from './rank/arrange.ts';
import type { Corpus } from './rank/corpus.ts';
import { prepareQuery } from './rank/query.ts';
import { rank } from './rank/rank.ts';
import { judge } from './rank/verdict.ts';
import type { Hit, SearchRequest, SearchResponse } from './types.ts';

/** "The day after we moved" is ranked against this many guesses at which entry tells of the move. */
const EVENT_GUESSES = 6;
/** Points of score behind the best guess at which another one counts for a third. */
const EVENT_FADE = 6;

function read(corpus: Corpus, request: SearchRequest, encoder: Encoder | null): Promise<QueryReading> {
  const { layout, language, names, knowledge } = corpus.catalogue;
  const { now, hemisphere, dismissed = [], without } = request;
  const findEvents = async (text: string): Promise<{ when: WallClock; weight: number }[]> => {
    const { hits } = await search(corpus, { text, now, hemisphere, without, limit: EVENT_GUESSES }, encoder);
    const best = hits[0]?.score ?? 0;
    return hits.flatMap((hit) => {
      const day = hit.isGood ? dateOfHit(hit, language, hemisphere)?.from : undefined;
      return day === undefined
        ? []
        : { when: dayText(day), weight: Math.min(1, Math.exp((hit.score - best) / EVENT_FADE)) };
    });
  };
  const countWord = (word: string): number =>
    find(corpus.catalogue, { kind: 'stem', word: fold(word) }).memories.items.length;
  const context = {
    language,
    now,
    hemisphere,
    span: layout.span,
    names,
    facts: knowledge.facts,
    dismissed,
    countWord,
    findEvents,
  };
  return readQuery(request.text, context);
}

function gateOf({ gate }: QueryEncoding): Record<Axis, number> {
  return Object.fromEntries(AXES.map((axis, at) => [axis, gate[at]])) as Record<Axis, number>;
}

/** From the words typed to the results shown: read, encode, rank, judge, arrange, explain, answer. */
export async function search(
  corpus: Corpus,
  request: SearchRequest,
  encoder: Encoder | null,
): Promise<SearchResponse> {
  const { catalogue } = corpus;
  const reading = await read(corpus, request, encoder);
  const query = await prepareQuery(catalogue, request, reading, encoder);
  if (query.terms.length === 0 && reading.chips.length === 0) {
    return { reading, hits: [], matches: [], confident: false, answer: null, gate: null };
  }

  const needed = hitsNeededFor(reading);
  const ranking = await rank(corpus, query, Math.max(request.limit, needed));
  const { confident, good } = judge(catalogue, query, ranking);
  const scored = new Map(ranking.scored.map((each) => [each.memory, each]));
  const explain = explainer(catalogue, query, ranking);

  async function hitsIn({ sort = 'best', limit }: Pick<SearchRequest, 'sort' | 'limit'>): Promise<Hit[]> {
    const shown = arrange(catalogue, query, ranking, good, { sort, limit });
    const loaded = await corpus.loadMemories(shown.map((memory) => catalogue.recordAt(memory).id));
    const byId = new Map(loaded.map((memory) => [memory.id, memory]));
    return shown.flatMap((number, at) => {
      const memory = byId.get(catalogue.recordAt(number).id);
      const isGood = good.has(number);
      const standing = {
        isGood,
        leadsOrder: reading.order !== null && sort === 'best' && isGood && at === 0,
      };
      return memory ? explain(scored.get(number) ?? ranking.scorer(number), memory, standing) : [];
    });
  }

  const matches = Array.from(good, (memory) => {
    const { id, when } = catalogue.recordAt(memory);
    return { id, when };
  });
  const answer =
    confident && needed > 0
      ? answerOf(await hitsIn({ limit: needed }), reading, request, catalogue.names)
      : null;
  const gate = query.encoding && gateOf(query.encoding);
  return { reading, hits: await hitsIn(request), matches, confident, answer, gate };
}
