import { sumBy } from 'es-toolkit';
import { Funnel, Images, Rows3 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Filters } from '../../diary/catalogue.ts';
import type { Outline, PhotoMonth, Scope } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { useEngineQuery } from '../bridge/queries.ts';
import { useViewState } from '../bridge/view-state.ts';
import { FilterBar } from '../filters/FilterBar.tsx';
import { CATALOGUE_TOPICS } from '../filters/use-facets.ts';
import { hasFilters, useSharedFilters } from '../filters/use-shared-filters.ts';
import { Button } from '../kit/Button.tsx';
import { Segmented } from '../kit/Fields.tsx';
import { formatCount } from '../kit/format.ts';
import { Screen } from '../kit/Layout.tsx';
import { Empty, Loaded } from '../kit/States.tsx';
import { EmptyDiary } from './EmptyDiary.tsx';
import { PhotoWall } from './PhotoWall.tsx';
import { Timeline } from './Timeline.tsx';

const VIEWS = [
  { value: 'entry', label: 'Entries' },
  { value: 'photo', label: 'Photos' },
] as const;

type View = (typeof VIEWS)[number]['value'];

type Listing = { scope: Scope; count: number } & (
  | { view: 'entry'; outline: Outline }
  | { view: 'photo'; months: PhotoMonth[] }
);

async function loadListing(view: View, scope: Scope): Promise<Listing> {
  if (view === 'photo') {
    const months = await engine.browse.photoMonths(scope);
    return { view, scope, months, count: sumBy(months, ({ count }) => count) };
  }
  const outline = await engine.browse.outline(scope);
  return { view, scope, outline, count: sumBy(outline.sections, ({ entryCount }) => entryCount) };
}

export function TimelineScreen(): ReactNode {
  const [filters, setFilters, areFiltersLoaded] = useSharedFilters();
  const [view, setView, isViewLoaded] = useViewState<View>('timeline-view', 'entry');
  const [stretch, setStretch, isStretchLoaded] = useViewState('timeline-stretch', 0);
  const query = useEngineQuery({
    key: ['timeline', view, filters],
    topics: CATALOGUE_TOPICS,
    load: () => loadListing(view, { filters }),
    enabled: areFiltersLoaded && isViewLoaded && isStretchLoaded,
    keepPrevious: true,
  });

  function changeFilters(next: Filters): void {
    setFilters(next);
    setStretch(0);
  }

  function changeView(next: View): void {
    setView(next);
    setStretch(0);
  }

  function show(listing: Listing): ReactNode {
    const { scope, count } = listing;
    if (count === 0) return <Nothing listing={listing} onClear={() => changeFilters({})} />;
    const props = { scope, stretch, onStretchChange: setStretch };
    if (listing.view === 'photo') return <PhotoWall {...props} months={listing.months} />;
    // The key drops the selection with the filters, so that nothing out of sight can be deleted.
    return <Timeline key={JSON.stringify(scope)} {...props} outline={listing.outline} />;
  }

  const shown = query.data;
  if (shown?.view === 'entry' && shown.count === 0 && !hasFilters(shown.scope.filters ?? {})) {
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
      lead={<span role="status">{shown ? formatCount(shown.count, shown.view) : '\u00a0'}</span>}
      actions={<Segmented label="Show" isLabelHidden options={VIEWS} value={view} onChange={changeView} />}
    >
      <FilterBar filters={filters} onChange={changeFilters} />
      <Loaded query={query}>{show}</Loaded>
    </Screen>
  );
}

function Nothing({
  listing: { view, scope },
  onClear,
}: {
  listing: Listing;
  onClear: () => void;
}): ReactNode {
  if (!hasFilters(scope.filters ?? {})) {
    return (
      <Empty icon={Images} title="No photos yet">
        Add photos to an entry, or import a diary that has some, and they gather here.
      </Empty>
    );
  }
  return (
    <Empty
      icon={Funnel}
      title={`No ${view} passes these filters`}
      actions={<Button onClick={onClear}>Show everything</Button>}
    >
      Remove one of them to see more.
    </Empty>
  );
}
