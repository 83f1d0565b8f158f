import { sumBy } from 'es-toolkit';
import type { Ranked } from '../rank/rank.ts';
import type { Scored } from '../rank/scorer.ts';
import { isEnglishEntry } from './english.ts';
import { MERGE } from './weights.ts';

/** The score that one memory would need to be as likely as all of these together. */
function jointScore(scored: Scored[]): number {
  const best = Math.max(...scored.map(({ score }) => score));
  return best + Math.log(sumBy(scored, ({ score }) => Math.exp(score - best)));
}

/**
 * English entries keep the scores that the English model gave them. The others come from the multilingual model,
 * moved to that scale by how the two models differ over the English entries.
 */
export function merged(english: Ranked, all: Ranked): Ranked {
  const { catalogue } = english.corpus;
  const isOther = (memory: number): boolean => !isEnglishEntry(catalogue, memory);
  const own = english.ranking.scored;
  const seenByAll = new Map(all.ranking.scored.map((each) => [each.memory, each]));
  const again = own.map(({ memory }) => seenByAll.get(memory) ?? all.ranking.scorer(memory));
  const gap = own.length > 0 ? jointScore(own) - jointScore(again) : 0;
  // Without a topic nothing was encoded, and the scales are the same.
  const shift = all.query.encoding ? MERGE.gap * gap - MERGE.otherLanguage : 0;
  const moved = (each: Scored): Scored => ({
    ...each,
    score: each.score + shift,
    shares: { ...each.shares, meaning: each.shares.meaning + shift },
  });

  const others = all.ranking.scored.filter(({ memory }) => isOther(memory)).map(moved);
  const isOtherPassage = (passage: number): boolean => isOther(catalogue.layout.memoryOf[passage] as number);
  const evidence = [...all.ranking.evidence].filter(([passage]) => isOtherPassage(passage));
  return {
    corpus: english.corpus,
    query: { ...english.query, eligible: all.query.eligible },
    ranking: {
      ...english.ranking,
      scored: [...own, ...others].sort((a, b) => b.score - a.score),
      evidence: new Map([...english.ranking.evidence, ...evidence]),
      scorer: (memory) =>
        isOther(memory) ? moved(all.ranking.scorer(memory)) : english.ranking.scorer(memory),
    },
  };
}
