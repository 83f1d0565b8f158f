import type { EmbeddingPack, Encoder } from '../../diary/encoding.ts';
import type { QueryReading } from '../../language/reading.ts';
import type { Corpus } from '../rank/corpus.ts';
import { prepareQuery } from '../rank/query.ts';
import { type Ranked, type Ranker, type Ranking, rankerFor } from '../rank/rank.ts';
import type { SearchRequest, Signal } from '../types.ts';
import { isEnglishEntry, isOtherLanguage } from './english.ts';
import { merged } from './merge.ts';

/** The multilingual model's token states say much of the whole text, so only a cosine this high shows a like word. */
const LIKE_WORD_COSINE = 0.5;

/** The diary as one pack sees it. */
export interface Lens {
  corpus: Corpus;
  /** Null unless it is loaded and has vectors to compare a query with. */
  encoder: Encoder | null;
  /** The signals that its vectors cannot give just now. */
  without: Signal[];
}

export type Lenses = Record<EmbeddingPack, Lens>;

/** The weaker matches have counted in the scores, but are no grounds to mark a word. */
function withLikeWordsOnly(ranking: Ranking): Ranking {
  const evidence = Array.from(ranking.evidence, ([passage, each]) => {
    const similarities = each.matches.similarities.map((cosine) => (cosine < LIKE_WORD_COSINE ? 0 : cosine));
    return [passage, { ...each, matches: { ...each.matches, similarities } }] as const;
  });
  return { ...ranking, evidence: new Map(evidence) };
}

async function rankerThrough(
  { corpus, encoder, without }: Lens,
  request: SearchRequest,
  reading: QueryReading,
  isWanted?: (memory: number) => boolean,
): Promise<Ranker<Ranked>> {
  const asked = { ...request, without: [...(request.without ?? []), ...without] };
  const query = await prepareQuery(corpus.catalogue, asked, reading, encoder);
  if (isWanted) query.eligible = query.eligible.map((may, memory) => (may && isWanted(memory) ? 1 : 0));
  const rank = rankerFor(corpus, query, request.limit);
  return async (isGlance) => {
    const ranking = await rank(isGlance);
    return { corpus, query, ranking: corpus.pack === 'text' ? ranking : withLikeWordsOnly(ranking) };
  };
}

/** The English model ranks English entries for an English query. The multilingual one ranks all else. */
export async function rankerAcross(
  { text, languages }: Lenses,
  request: SearchRequest,
  reading: QueryReading,
): Promise<Ranker<Ranked>> {
  const { catalogue } = text.corpus;
  const inDiary = catalogue.languages.map(({ language }) => isOtherLanguage(language.code));
  if (languages.encoder && (isOtherLanguage(reading.language) || inDiary.every(Boolean)))
    return rankerThrough(languages, request, reading);
  if (!languages.encoder || !inDiary.some(Boolean)) return rankerThrough(text, request, reading);

  const [english, all] = await Promise.all([
    rankerThrough(text, request, reading, (memory) => isEnglishEntry(catalogue, memory)),
    rankerThrough(languages, request, reading),
  ]);
  return async (isGlance) => merged(...(await Promise.all([english(isGlance), all(isGlance)])));
}

/** Whether it was the multilingual model that ranked the best memory. */
export function leadsAcross({ languages }: Lenses, { corpus, query, ranking }: Ranked): boolean {
  const [best] = ranking.scored;
  if (!best || !languages.encoder || !query.encoding) return false;
  return corpus.pack === 'languages' || !isEnglishEntry(corpus.catalogue, best.memory);
}
