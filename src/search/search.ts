import { AXES, type Axis, type Encoder } from '../memory/encoding.ts';
import { newestFirst } from '../memory/memory.ts';
import type { WallClock } from '../memory/when.ts';
import { passageAt } from './index/layout.ts';
import { find } from './keywords/lookup.ts';
import { termsOf } from './keywords/terms.ts';
import { fold } from './keywords/words.ts';
import { readQuery } from './query/read-query.ts';
import type { QueryReading } from './query/reading.ts';
import type { Corpus } from './rank/corpus.ts';
import { eligibleMemories } from './rank/eligible.ts';
import type { Query } from './rank/query.ts';
import { rank } from './rank/rank.ts';
import { queryTokens } from './rank/token-evidence.ts';
import type { Hit, SearchRequest, SearchResponse } from './types.ts';

function read(corpus: Corpus, request: SearchRequest, encoder: Encoder | null): Promise<QueryReading> {
  const { layout, names, knowledge } = corpus.catalogue;
  const { now, hemisphere, dismissed = [], without = [] } = request;
  const findEvent = async (text: string): Promise<WallClock | null> => {
    const { confident, hits } = await search(corpus, { text, now, hemisphere, without, limit: 1 }, encoder);
    return confident ? (hits[0]?.memory.when ?? null) : null;
  };
  const countWord = (word: string): number =>
    find(layout, { kind: 'stem', word: fold(word) }).memories.items.length;
  const { facts } = knowledge;
  return readQuery(request.text, {
    now,
    hemisphere,
    span: layout.span,
    names,
    facts,
    dismissed,
    countWord,
    findEvent,
  });
}

export async function search(
  corpus: Corpus,
  request: SearchRequest,
  encoder: Encoder | null,
): Promise<SearchResponse> {
  const { catalogue } = corpus;
  const reading = await read(corpus, request, encoder);
  const terms = termsOf(catalogue.layout, reading.topic, request.text);
  if (terms.length === 0 && reading.chips.length === 0) {
    return { reading, hits: [], matches: [], confident: false, gate: null };
  }
  const { text } = reading;
  const encoding = encoder && terms.length > 0 ? await encoder.encodeQuery(text) : null;
  const query: Query = {
    reading,
    terms,
    encoding,
    tokens: encoding ? queryTokens(text, encoding, terms) : [],
    eligible: eligibleMemories(catalogue, reading, request.filters),
    without: new Set(request.without),
  };
  const { ranked } = await rank(corpus, query, request.limit);
  const shown = ranked.slice(0, request.limit);
  const loaded = await corpus.loadMemories(shown.map(({ memory }) => catalogue.recordAt(memory).id));
  const hits = shown.flatMap(({ memory: number, passage, score }): Hit | [] => {
    const memory = loaded.find(({ id }) => id === catalogue.recordAt(number).id);
    const { start, end } = passageAt(catalogue.layout, passage);
    return memory
      ? { memory, passage: { start, end }, marks: [], reasons: [], score, shares: [], isGood: true }
      : [];
  });
  if (request.sort === 'newest') hits.sort((a, b) => newestFirst(a.memory, b.memory));
  if (request.sort === 'oldest') hits.sort((a, b) => newestFirst(b.memory, a.memory));
  const gate =
    encoding &&
    (Object.fromEntries(AXES.map((axis, at) => [axis, encoding.gate[at]])) as Record<Axis, number>);
  const matches = hits.map(({ memory: { id, when } }) => ({ id, when }));
  return { reading, hits, matches, confident: hits.length > 0, gate };
}
