import type { Memory } from '../../diary/memory.ts';
import type { Catalogue } from '../index/catalogue.ts';
import { find, phrasePattern } from '../index/keywords/lookup.ts';
import { passageAt } from '../index/layout.ts';
import type { Query } from '../rank/query.ts';
import type { Ranking } from '../rank/rank.ts';
import type { Scored, Shares } from '../rank/scorer.ts';
import { relativeCloseness } from '../rank/verdict.ts';
import type { Hit } from '../types.ts';
import { findingsIn } from './marks.ts';
import { reasonsFor } from './reasons.ts';

const SHARE_LABELS: Record<keyof Shares, string> = {
  meaning: 'Overall meaning',
  axis: 'When, where, who and what (Axis-LoRA)',
  near: 'What sets it apart from similar entries (NEAR)',
  tokens: 'Word by word, by meaning',
  keywords: 'The same words',
  names: 'People',
  dates: 'Date',
  neighbours: 'The messages or days around it',
  length: 'Allowance for a long entry',
};

function listShares(shares: Shares): Hit['shares'] {
  return (Object.keys(SHARE_LABELS) as (keyof Shares)[])
    .filter((signal) => shares[signal] !== 0)
    .map((signal) => ({ signal, label: SHARE_LABELS[signal], value: shares[signal] }));
}

/** Makes the hits of one search: each memory with its passage, marks, reasons and shares. */
export function explainer(
  catalogue: Catalogue,
  query: Query,
  ranking: Ranking,
): (scored: Scored, memory: Memory, standing: { isGood: boolean; leadsOrder: boolean }) => Hit {
  const { layout, names } = catalogue;
  const { reading } = query;
  const closeness = relativeCloseness(reading.when, ranking.first.dates);
  const quoting = reading.phrases.flatMap((phrase) => find(catalogue, phrasePattern(phrase)).passages.items);

  /** The best passage, unless a quoted phrase lies in another. */
  const shownPassage = ({ memory, passage }: Scored): number =>
    quoting.includes(passage)
      ? passage
      : (quoting.find((each) => layout.memoryOf[each] === memory) ?? passage);

  return (scored, memory, { isGood, leadsOrder }) => {
    const passage = shownPassage(scored);
    const { start, end } = passageAt(layout, passage);
    const findings = findingsIn(memory, { start, end }, ranking.evidence.get(passage), query, names);
    const reasons = reasonsFor(reading, {
      entry: catalogue.entryAt(scored.memory),
      findings,
      closeness: ranking.first.dates ? closeness(scored.memory) : 0,
      leadsOrder,
      isCompared: scored.shares.meaning > 0,
    });
    const marks = findings.map(({ start, end, kind, axis }) => ({ start, end, kind, axis }));
    return {
      memory,
      passage: { start, end },
      marks,
      reasons,
      score: scored.score,
      shares: listShares(scored.shares),
      coverage: ranking.first.keywords.coverage[scored.memory] as number,
      isGood,
    };
  };
}
