import { Funnel, Rows3 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Filters } from '../../diary/catalogue.ts';
import { engine } from '../bridge/engine.ts';
import { useEngineQuery } from '../bridge/queries.ts';
import { useViewState } from '../bridge/view-state.ts';
import { FilterBar } from '../filters/FilterBar.tsx';
import { CATALOGUE_TOPICS } from '../filters/use-facets.ts';
import { hasFilters, useSharedFilters } from '../filters/use-shared-filters.ts';
import { Button } from '../kit/Button.tsx';
import { formatCount } from '../kit/format.ts';
import { Screen } from '../kit/Layout.tsx';
import { Empty, Loaded } from '../kit/States.tsx';
import { EmptyDiary } from './EmptyDiary.tsx';
import { layOut } from './rows.ts';
import { Timeline } from './Timeline.tsx';

export function TimelineScreen(): ReactNode {
  const [filters, setFilters, areFiltersLoaded] = useSharedFilters();
  const [stretch, setStretch, isStretchLoaded] = useViewState('timeline-stretch', 0);
  const outline = useEngineQuery({
    key: ['timeline', filters],
    topics: CATALOGUE_TOPICS,
    load: async () => ({ scope: { filters }, rows: layOut(await engine.browse.sections({ filters })) }),
    enabled: areFiltersLoaded && isStretchLoaded,
    keepPrevious: true,
  });

  function changeFilters(next: Filters): void {
    setFilters(next);
    setStretch(0);
  }

  const count = outline.data?.rows.entryCount;
  if (outline.data && count === 0 && !hasFilters(outline.data.scope.filters)) {
    return (
      <Screen title="Timeline">
        <EmptyDiary icon={Rows3} title="Nothing here yet">
          Everything that you write or import appears here, newest first.
        </EmptyDiary>
      </Screen>
    );
  }
  return (
    <Screen
      title="Timeline"
      lead={<span role="status">{count === undefined ? '\u00a0' : formatCount(count)}</span>}
    >
      <FilterBar filters={filters} onChange={changeFilters} />
      <Loaded query={outline}>
        {({ scope, rows }) =>
          rows.count > 0 ? (
            // The key drops the selection with the filters, so that nothing out of sight can be deleted.
            <Timeline
              key={JSON.stringify(scope)}
              scope={scope}
              rows={rows}
              stretch={stretch}
              onStretchChange={setStretch}
            />
          ) : (
            <Empty
              icon={Funnel}
              title="No entry passes these filters"
              actions={<Button onClick={() => changeFilters({})}>Show everything</Button>}
            >
              Remove one of them to see more.
            </Empty>
          )
        }
      </Loaded>
    </Screen>
  );
}
