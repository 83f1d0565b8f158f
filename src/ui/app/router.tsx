import { createRootRoute, createRoute, createRouter, lazyRouteComponent } from '@tanstack/react-router';
import { HomeScreen } from '../home/HomeScreen.tsx';
import type { EntrySearch } from '../kit/origins.ts';
import { Loading } from '../kit/States.tsx';
import { BrokenScreen, UnknownScreen } from './FallbackScreens.tsx';
import { Shell } from './Shell.tsx';

const Write = lazyRouteComponent(() => import('../write/WriteScreen.tsx'), 'WriteScreen');
const Entry = lazyRouteComponent(() => import('../entry/EntryScreen.tsx'), 'EntryScreen');
const Timeline = lazyRouteComponent(() => import('../timeline/TimelineScreen.tsx'), 'TimelineScreen');
const Calendar = lazyRouteComponent(() => import('../calendar/CalendarScreen.tsx'), 'CalendarScreen');
const People = lazyRouteComponent(() => import('../people/PeopleScreen.tsx'), 'PeopleScreen');
const Person = lazyRouteComponent(() => import('../people/PersonScreen.tsx'), 'PersonScreen');
const Places = lazyRouteComponent(() => import('../places/PlacesScreen.tsx'), 'PlacesScreen');
const Place = lazyRouteComponent(() => import('../places/PlaceScreen.tsx'), 'PlaceScreen');
const Teach = lazyRouteComponent(() => import('../teach/TeachScreen.tsx'), 'TeachScreen');
const Import = lazyRouteComponent(() => import('../import/ImportScreen.tsx'), 'ImportScreen');
const Export = lazyRouteComponent(() => import('../export/ExportScreen.tsx'), 'ExportScreen');
const Trash = lazyRouteComponent(() => import('../trash/TrashScreen.tsx'), 'TrashScreen');
const Settings = lazyRouteComponent(() => import('../settings/SettingsScreen.tsx'), 'SettingsScreen');

const root = createRootRoute({ component: Shell });
const getParentRoute = (): typeof root => root;

const offsetOf = (value: unknown): number | undefined =>
  typeof value === 'number' && Number.isInteger(value) && value >= 0 ? value : undefined;

// One component serves both addresses, so the editor stays put when a new entry gets its own.
const write = createRoute({ getParentRoute, path: '/write', component: Write });

const routeTree = root.addChildren([
  createRoute({ getParentRoute, path: '/', component: HomeScreen }),
  write.addChildren([createRoute({ getParentRoute: () => write, path: '$id' })]),
  createRoute({
    getParentRoute,
    path: '/entry/$id',
    validateSearch: (search): EntrySearch => ({
      from: offsetOf(search.from),
      to: offsetOf(search.to),
      file: typeof search.file === 'string' ? search.file : undefined,
      page: offsetOf(search.page),
      at: offsetOf(search.at),
    }),
    component: Entry,
  }),
  createRoute({ getParentRoute, path: '/timeline', component: Timeline }),
  createRoute({ getParentRoute, path: '/calendar', component: Calendar }),
  createRoute({ getParentRoute, path: '/people', component: People }),
  createRoute({ getParentRoute, path: '/people/$id', component: Person }),
  createRoute({ getParentRoute, path: '/places', component: Places }),
  createRoute({ getParentRoute, path: '/places/$id', component: Place }),
  createRoute({ getParentRoute, path: '/teach', component: Teach }),
  createRoute({ getParentRoute, path: '/import', component: Import }),
  createRoute({ getParentRoute, path: '/export', component: Export }),
  createRoute({ getParentRoute, path: '/trash', component: Trash }),
  createRoute({ getParentRoute, path: '/settings', component: Settings }),
]);

export const router = createRouter({
  routeTree,
  basepath: new URL(document.baseURI).pathname,
  defaultPreload: 'intent',
  defaultPendingComponent: () => <Loading />,
  defaultPendingMinMs: 0,
  defaultErrorComponent: BrokenScreen,
  defaultNotFoundComponent: UnknownScreen,
});

declare module '@tanstack/react-router' {
  interface Register {
    router: typeof router;
  }

  interface HistoryState {
    /** The id of the entry whose screen lies one step back from the editor. */
    editedFrom?: string;
  }
}
