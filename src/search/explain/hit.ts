import { locate, originAt, plainMemory, type Searchable } from '../../diary/annexes.ts';
import { AXES } from '../../diary/encoding.ts';
import { passagesByEvent } from '../check/cues.ts';
import type { Verdict } from '../check/verdict.ts';
import { find, phrasePattern } from '../index/keywords/lookup.ts';
import { passageAt } from '../index/layout.ts';
import { relativeCloseness } from '../rank/dates.ts';
import type { Ranked } from '../rank/rank.ts';
import type { Scored, Shares } from '../rank/scorer.ts';
import type { Hit } from '../types.ts';
import { bestLabel, wordsFound } from './labels.ts';
import { findingsIn } from './marks.ts';
import { reasonsFor } from './reasons.ts';

const SHARE_LABELS: Record<keyof Shares, string> = {
  meaning: 'Overall meaning',
  time: 'When (Axis-LoRA)',
  place: 'Where (Axis-LoRA)',
  person: 'Who (Axis-LoRA)',
  event: 'What (Axis-LoRA)',
  near: 'What sets it apart from similar entries (NEAR)',
  tokens: 'Word by word, by meaning',
  keywords: 'The same words',
  names: 'People and places',
  dates: 'Date',
  neighbours: 'The messages or days around it',
  length: 'Allowance for a long entry',
};

function listShares(shares: Shares): Hit['shares'] {
  return (Object.keys(SHARE_LABELS) as (keyof Shares)[])
    .filter((share) => shares[share] !== 0)
    .map((share) => ({
      signal: AXES.some((axis) => axis === share) ? 'axis' : share,
      label: SHARE_LABELS[share],
      value: shares[share],
    }));
}

export type Explainer = (number: number, memory: Searchable, leadsOrder?: boolean) => Hit;

/** Makes the hits of one search: each memory with its passage, marks, reasons and shares. */
export function explainer(ranked: Ranked, { good, testimonies, decisive }: Verdict): Explainer {
  const { corpus, query, ranking } = ranked;
  const { catalogue } = corpus;
  const { layout, names } = catalogue;
  const { reading } = query;
  const closeness = relativeCloseness(reading.when, ranking.first.dates);
  const quoting = reading.phrases.flatMap((phrase) => find(catalogue, phrasePattern(phrase)).passages.items);
  const scoredBy = new Map(ranking.scored.map((each) => [each.memory, each]));
  const isGood = new Set(good);

  /** The passage that tells of the event, unless a quoted phrase lies in another. */
  function shownPassage(scored: Scored): number {
    const best = testimonies.get(scored.memory)?.passage ?? (passagesByEvent(ranked, scored)[0] as number);
    return quoting.includes(best)
      ? best
      : (quoting.find((each) => layout.memoryOf[each] === scored.memory) ?? best);
  }

  return (number, memory, leadsOrder = false) => {
    const scored = scoredBy.get(number) ?? ranking.scorer(number);
    const testimony = testimonies.get(number);
    const passage = shownPassage(scored);
    const { sheet, span } = locate(memory, passageAt(layout, passage));
    const own = {
      sheet,
      span,
      findings: findingsIn(sheet, span, ranking.evidence.get(passage), query, names),
    };
    const label = bestLabel(memory, query, names);
    const shown = label && wordsFound(label) > wordsFound(own) ? label : own;
    const { annex } = shown.sheet;
    const reasons = reasonsFor(reading, {
      entry: catalogue.entryAt(number),
      findings: [...own.findings, ...(label?.findings ?? [])],
      closeness: ranking.first.dates ? closeness(number) : 0,
      leadsOrder: leadsOrder && isGood.has(number),
      isCompared: scored.shares.meaning > 0,
    });
    return {
      memory: plainMemory(memory),
      ...(annex && {
        annex: { text: annex.text, origin: originAt(annex, (shown.findings[0] ?? shown.span).start) },
      }),
      passage: shown.span,
      marks: shown.findings.map(({ start, end, kind, axis }) => ({ start, end, kind, axis })),
      reasons,
      score: scored.score,
      shares: listShares(scored.shares),
      measures: scored.measures,
      read: testimony
        ? {
            cues: testimony.cues,
            odds: testimony.odds,
            picked: testimony.picked?.text ?? null,
            isDecisive: decisive.includes(testimony),
          }
        : null,
      isGood: isGood.has(number),
    };
  };
}

/** Loads some memories and explains each. One that has been deleted meanwhile is left out. */
export async function hitsOf(
  { corpus }: Ranked,
  explain: Explainer,
  numbers: number[],
  leadsOrder = false,
): Promise<Hit[]> {
  const idOf = (number: number): string => corpus.catalogue.recordAt(number).id;
  const byId = new Map((await corpus.loadMemories(numbers.map(idOf))).map((memory) => [memory.id, memory]));
  return numbers.flatMap((number, at) => {
    const memory = byId.get(idOf(number));
    return memory ? explain(number, memory, leadsOrder && at === 0) : [];
  });
}
