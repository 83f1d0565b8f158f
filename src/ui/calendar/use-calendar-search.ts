import type { UseQueryResult } from '@tanstack/react-query';
import type { Filters } from '../../diary/catalogue.ts';
import { queryProblem } from '../../diary/query-limit.ts';
import type { CalendarMatches, Question } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { useEngineQuery } from '../bridge/queries.ts';
import { useDebounced } from '../kit/use-debounced.ts';

export type CalendarSearch = Pick<Question, 'text' | 'dismissed'>;

const TYPING_PAUSE_MS = 250;

/** The matches of a search once typing pauses. The data is null while there is no search. */
export function useCalendarSearch(
  search: CalendarSearch,
  filters: Filters,
): UseQueryResult<CalendarMatches | null> {
  const settled = useDebounced(search, TYPING_PAUSE_MS);
  return useEngineQuery({
    key: ['calendar-matches', settled, filters],
    topics: ['memories', 'knowledge', 'index', 'encoder'],
    load: async () =>
      settled.text.trim() && !queryProblem(settled.text)
        ? engine.browse.calendarMatches({ ...settled, filters })
        : null,
    keepPrevious: true,
  });
}
