import { dayRangeOf, dayText, precisionOf, type WallClock } from '../../diary/when.ts';
import type { Period } from './search-state.ts';

export interface Bin extends Period {
  count: number;
}

export const MOST_BINS = 48;
const BIN_MONTHS = [1, 3, 6, 12, 24, 60, 120, 600, 6000];

/** Numbers the moments of one size of bin in order, and names each number's period. */
interface Scale {
  numberOf: (when: WallClock) => number;
  periodOf: (number: number) => Period;
}

const DAYS: Scale = {
  numberOf: (when) => dayRangeOf(when).from,
  periodOf: (day) => ({ from: dayText(day), to: dayText(day) }),
};

function monthScale(months: number): Scale {
  const text = (month: number): WallClock => {
    const year = String(Math.floor(month / 12)).padStart(4, '0');
    return months >= 12 ? year : `${year}-${String((month % 12) + 1).padStart(2, '0')}`;
  };
  return {
    numberOf: (when) =>
      Math.floor((Number(when.slice(0, 4)) * 12 + Number(when.slice(5, 7) || 1) - 1) / months),
    periodOf: (number) => ({ from: text(number * months), to: text((number + 1) * months - 1) }),
  };
}

/** Counts moments by day, month, quarter, year or more: the finest that needs no more than `MOST_BINS`. */
export function binByTime(moments: readonly (WallClock | null)[]): Bin[] {
  const dated = moments.filter((when) => when !== null).sort();
  const [first, last] = [dated[0], dated.at(-1)];
  if (first === undefined || last === undefined) return [];

  const hasDays = dated.every((when) => ['day', 'time'].includes(precisionOf(when)));
  const scales = [...(hasDays ? [DAYS] : []), ...BIN_MONTHS.map(monthScale)];
  const scale = scales.find(({ numberOf }) => numberOf(last) - numberOf(first) < MOST_BINS);
  if (!scale) return [];

  const start = scale.numberOf(first);
  const bins = Array.from({ length: scale.numberOf(last) - start + 1 }, (_, index) => ({
    ...scale.periodOf(start + index),
    count: 0,
  }));
  for (const when of dated) {
    const bin = bins[scale.numberOf(when) - start];
    if (bin) bin.count++;
  }
  return bins;
}

/** The edges, counted in bins, between which a period lies. */
export function edgesOf(bins: readonly Bin[], period: Period | null): [number, number] {
  if (!period) return [0, bins.length];
  const [from, to] = [dayRangeOf(period.from).from, dayRangeOf(period.to).to];
  return [
    bins.filter((bin) => dayRangeOf(bin.to).to < from).length,
    bins.filter((bin) => dayRangeOf(bin.from).from <= to).length,
  ];
}

/** The period between two edges, at least one bin long; null when that is everything. */
export function periodBetween(bins: readonly Bin[], [start, end]: [number, number]): Period | null {
  const first = bins[Math.min(start, bins.length - 1)];
  const last = end > start ? bins[end - 1] : first;
  if (!first || !last || (first === bins[0] && last === bins.at(-1))) return null;
  return { from: first.from, to: last.to };
}
