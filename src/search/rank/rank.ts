import type { Layout } from '../index/layout.ts';
import { topK } from '../vectors/top-k.ts';
import type { Corpus } from './corpus.ts';
import { type FirstPass, firstPass } from './first-pass.ts';
import type { Query } from './query.ts';
import { type Evidence, secondPass } from './second-pass.ts';
import { evidenceOf } from './token-evidence.ts';
import { DEPTH, weightsWithout } from './weights.ts';

export interface Ranked {
  memory: number;
  passage: number;
  score: number;
  shares: Record<string, number>;
  evidence: Evidence | undefined;
}

export interface Ranking {
  ranked: Ranked[];
  first: FirstPass;
}

function passagesIn({ firstPassages }: Layout, memory: number): number[] {
  const first = firstPassages[memory] as number;
  return Array.from({ length: (firstPassages[memory + 1] as number) - first }, (_, at) => first + at);
}

export async function rank(corpus: Corpus, query: Query, limit: number): Promise<Ranking> {
  const { layout } = corpus.catalogue;
  const weights = weightsWithout(query.without);
  const first = firstPass(corpus, query, weights);
  const talk = (memory: number): number => (memory < 0 ? 0 : Math.max(0, first.bestScores[memory] as number));
  const context = (memory: number): number =>
    weights.messageBefore * talk(layout.before[memory] as number) +
    weights.messageAfter * talk(layout.after[memory] as number);
  const isOpen = first.frozen !== null || query.terms.length === 0;
  const totals = first.ownScores.map((score, memory) =>
    query.eligible[memory] &&
    (isOpen || first.keywords.coverage[memory] || (first.dates?.[memory] ?? 0) > 0.5)
      ? score + context(memory)
      : -Infinity,
  );
  const shortlist = topK(totals, Math.max(limit, DEPTH.memories));
  const embedded = shortlist
    .flatMap((memory) => passagesIn(layout, memory))
    .filter((p) => first.slots[p] !== -1);
  const promise = Float32Array.from(embedded, (passage) => {
    const memory = layout.memoryOf[passage] as number;
    return (
      (totals[memory] as number) -
      (first.bestScores[memory] as number) +
      (first.passageScores[passage] as number)
    );
  });
  const candidates = topK(promise, DEPTH.passages).map((at) => embedded[at] as number);
  const evidence = await secondPass(corpus, query, first, candidates);
  const floor = Math.min(1, ...[...evidence.values()].map(({ tokens }) => tokens));
  const ranked = shortlist.map((memory) => {
    const passages = passagesIn(layout, memory);
    const scoreOf = (passage: number): number =>
      (first.passageScores[passage] as number) +
      weights.passageTokens * ((evidence.get(passage)?.tokens ?? floor) - floor);
    const passage = passages.reduce((best, next) => (scoreOf(next) > scoreOf(best) ? next : best));
    const whole = evidenceOf(
      query.tokens,
      passages.flatMap((each) => evidence.get(each)?.matches ?? []),
    );
    const score =
      (totals[memory] as number) -
      (first.bestScores[memory] as number) +
      scoreOf(passage) +
      weights.memoryTokens * Math.max(0, whole - floor);
    return { memory, passage, score, shares: {}, evidence: evidence.get(passage) };
  });
  return { ranked: ranked.sort((a, b) => b.score - a.score), first };
}
