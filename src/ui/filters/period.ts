import type { WallClock } from '../../diary/when.ts';
import { formatWhen } from '../kit/format.ts';

/** "Mar 2020 – Jun 2021", or one end of it where the other is open or the same. */
export function formatPeriod(from: WallClock | undefined, to: WallClock | undefined): string {
  if (from === undefined) return to === undefined ? 'Any time' : `Until ${formatWhen(to, 'short')}`;
  if (to === undefined) return `From ${formatWhen(from, 'short')}`;
  const [start, end] = [formatWhen(from, 'short'), formatWhen(to, 'short')];
  return start === end ? start : `${start} – ${end}`;
}
