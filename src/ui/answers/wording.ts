import type { WallClock } from '../../diary/when.ts';
import type { DateAnswer } from '../../engine/contract.ts';
import { formatWhen } from '../kit/format.ts';

const YEAR_DAYS = 365.25;
const MONTH_DAYS = YEAR_DAYS / 12;

export function formatPeriod(from: WallClock, to: WallClock): string {
  return from === to ? formatWhen(from) : `${formatWhen(from, 'short')} – ${formatWhen(to, 'short')}`;
}

/** In the largest unit that is still fair to it. The sentences around it are English, so it is too. */
export function formatAgo({ daysAgo, from, to }: Pick<DateAnswer, 'daysAgo' | 'from' | 'to'>): string {
  const format = new Intl.RelativeTimeFormat('en', { numeric: 'auto' });
  const about = (unitDays: number, unit: Intl.RelativeTimeFormatUnit): string =>
    `about ${new Intl.RelativeTimeFormat('en').format(-Math.round(daysAgo / unitDays), unit)}`;
  const days = Math.abs(daysAgo);
  if (days >= 2 * YEAR_DAYS || (from.length === 4 && days >= YEAR_DAYS / 2)) return about(YEAR_DAYS, 'year');
  if (days >= 2 * MONTH_DAYS) return about(MONTH_DAYS, 'month');
  if (days >= 14) return about(7, 'week');
  return from === to && from.length === 10 ? format.format(-daysAgo, 'day') : about(1, 'day');
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
