import { sumBy } from 'es-toolkit';
import type { Catalogue } from '../index/catalogue.ts';
import type { Ranked } from '../rank/rank.ts';
import type { Scored } from '../rank/scorer.ts';
import { isEnglishEntry, isOtherLanguage } from './english.ts';

/** Against an entry in another language, in a diary that is at least half English. It is less in proportion below that. */
const OTHER_LANGUAGE_POINTS = 2;

function handicapIn({ languages, layout }: Catalogue): number {
  const english = sumBy(languages, ({ language, memories }) =>
    isOtherLanguage(language.code) ? 0 : memories,
  );
  return OTHER_LANGUAGE_POINTS * Math.min(1, (2 * english) / layout.liveCount);
}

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
  const shift = all.query.encoding ? gap - handicapIn(catalogue) : 0;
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
      isRough: english.ranking.isRough || all.ranking.isRough,
      scored: [...own, ...others].sort((a, b) => b.score - a.score),
      evidence: new Map([...english.ranking.evidence, ...evidence]),
      scorer: (memory) =>
        isOther(memory) ? moved(all.ranking.scorer(memory)) : english.ranking.scorer(memory),
    },
  };
}
