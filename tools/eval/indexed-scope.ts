import { type Encoder, packOf } from '../../src/diary/encoding.ts';
import type { Memory } from '../../src/diary/memory.ts';
import { localWallClock, type WallClock } from '../../src/diary/when.ts';
import { diaryLanguage } from '../../src/engine/host/diary-language.ts';
import { createMemoryStorage } from '../../src/search/index/storage/memory-storage.ts';
import { SearchIndex } from '../../src/search/search-index.ts';
import type { IndexProgress, SearchRequest, SearchResponse, Signal } from '../../src/search/types.ts';
import { sha256 } from './cached-encoder.ts';
import type { EvalQuery, Scope } from './read-set.ts';
import { type ShortAnswer, shortAnswerOf } from './short-answer.ts';

export const CUTOFF = 10;

/** One query's line in a run file. */
export interface Answer {
  id: string;
  ranked: string[];
  confident: boolean;
  answer: ShortAnswer | null;
}

/** The product's own index over one scope, embedded and with its upkeep done. */
export async function indexScope(
  { memories, facts }: Pick<Scope, 'memories' | 'facts'>,
  encoder: Encoder,
  onProgress: (progress: IndexProgress) => void = () => {},
): Promise<SearchIndex> {
  const byId = new Map(memories.map((memory) => [memory.id, memory]));
  const index = await SearchIndex.open({
    language: await diaryLanguage(),
    storage: createMemoryStorage(),
    loadMemories: async (ids) => ids.flatMap((id) => byId.get(id) ?? []),
    digest: async (text) => sha256(text),
  });
  index.setKnowledge({ facts, nameEdits: [] });
  await index.apply(memories, [], '');
  await embedAll(index, encoder, onProgress);
  return index;
}

export async function embedAll(
  index: SearchIndex,
  encoder: Encoder,
  onProgress: (progress: IndexProgress) => void,
): Promise<void> {
  while ((await index.embedNext(encoder)) > 0) onProgress(index.progress(packOf(encoder)));
  while (await index.maintain());
  await index.flush();
}

function lastDateOf(memories: Memory[]): WallClock {
  return memories.reduce((last, { when }) => (when && when > last ? when : last), '') || localWallClock();
}

/** Ranking is given the query's text and its moment, and nothing else of it. */
export function requestFor(
  { text, asked_at }: EvalQuery,
  scope: Scope,
  without: Signal[] = [],
): SearchRequest {
  return { text, now: asked_at ?? lastDateOf(scope.memories), hemisphere: 'north', limit: CUTOFF, without };
}

/** What the app shows once the results have been checked. */
export function lineOf({ hits, confident, answers }: SearchResponse): Omit<Answer, 'id'> {
  return { ranked: hits.map(({ memory }) => memory.id), confident, answer: shortAnswerOf(answers) };
}
