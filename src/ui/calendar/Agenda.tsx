import { useNavigate } from '@tanstack/react-router';
import { PenLine } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Filters } from '../../diary/catalogue.ts';
import { dayOf, type WallClock } from '../../diary/when.ts';
import type { CalendarMatches } from '../../engine/contract.ts';
import { createView } from '../bridge/view-state.ts';
import { hasFilters } from '../filters/use-shared-filters.ts';
import { Button } from '../kit/Button.tsx';
import { formatWhen } from '../kit/format.ts';
import { Hint } from '../kit/Layout.tsx';
import { CardRows } from '../timeline/CardRows.tsx';
import styles from './CalendarScreen.module.css';

const FIRST_CARDS = 3;

interface AgendaProps {
  /** A month or a day. */
  shown: WallClock;
  filters: Filters;
  matches: CalendarMatches | null;
  onShow: (when: WallClock) => void;
}

/** The entries of the month or the day on show: during a search, its matches if it has any. */
export function Agenda({ shown, filters, matches, onShow }: AgendaProps): ReactNode {
  const navigate = useNavigate();
  const day = dayOf(shown);
  const hasMatches = Object.keys(matches?.counts ?? {}).some((date) => date.startsWith(shown));
  const monthTitle = hasMatches ? 'Matches in this month' : 'In this month';
  const title = day ? formatWhen(day, 'full') : monthTitle;
  const empty = (
    <Hint>
      {hasFilters(filters) ? 'Nothing here passes the filters.' : 'Nothing was written.'} Choose a coloured
      day, or a month from the years below.
    </Hint>
  );
  return (
    <section aria-label={title} className={styles.agenda}>
      <div className={styles.agendaHead}>
        <h3>{title}</h3>
        {day && (
          <Button variant="quiet" size="small" onClick={() => onShow(day.slice(0, 7))}>
            Whole month
          </Button>
        )}
      </div>
      <CardRows
        scope={{ filters, within: shown, ids: hasMatches ? matches?.ids : undefined }}
        initialCount={FIRST_CARDS}
        empty={empty}
      />
      {day && (
        <Button
          icon={PenLine}
          className={styles.write}
          onClick={() => void navigate({ to: '/write', state: createView({ 'new-entry': { when: day } }) })}
        >
          Write about this day
        </Button>
      )}
    </section>
  );
}
