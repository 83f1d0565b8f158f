import type { ReactNode } from 'react';
import type { MentionPeriod } from '../../engine/contract.ts';
import { moveAmongButtons } from '../calendar/roving-focus.ts';
import { formatPeriod } from '../filters/period.ts';
import { formatCount } from '../kit/format.ts';
import styles from './MentionsChart.module.css';

const MOST_LABELS = 6;

interface MentionsChartProps {
  periods: MentionPeriod[];
  chosen: MentionPeriod | undefined;
  onChoose: (period: MentionPeriod | null) => void;
}

/** The periods that open a year, thinned out until their labels fit a phone. */
function labelledPeriods(periods: MentionPeriod[]): MentionPeriod[] {
  const starts = periods.filter(({ from }) => from.length === 4 || from.endsWith('-01'));
  const every = Math.ceil(starts.length / MOST_LABELS);
  return starts.length > 0 ? starts.filter((_, index) => index % every === 0) : periods.slice(0, 1);
}

/** A bar for each period. Pressing one chooses it, and pressing it again lets go. */
export function MentionsChart({ periods, chosen, onChoose }: MentionsChartProps): ReactNode {
  const most = Math.max(...periods.map(({ count }) => count));
  const tabStop = chosen ?? periods.find(({ count }) => count > 0);
  const labelled = labelledPeriods(periods);
  return (
    <div role="group" aria-label="Mentions over time" className={styles.chart} onKeyDown={moveAmongButtons}>
      {periods.map((period) => {
        const label = `${formatPeriod(period.from, period.to)}: ${formatCount(period.count)}`;
        return (
          <div key={period.from} className={styles.period}>
            {period.count > 0 && (
              <button
                type="button"
                title={label}
                aria-label={label}
                aria-pressed={period === chosen}
                tabIndex={period === tabStop ? 0 : -1}
                onClick={() => onChoose(period === chosen ? null : period)}
              >
                <span style={{ blockSize: `${(100 * period.count) / most}%` }} />
              </button>
            )}
            {labelled.includes(period) && (
              <span aria-hidden className={styles.label}>
                {period.from.slice(0, 4)}
              </span>
            )}
          </div>
        );
      })}
    </div>
  );
}
