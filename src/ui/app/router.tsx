import { createRootRoute, createRoute, createRouter, lazyRouteComponent } from '@tanstack/react-router';
import { HomeScreen } from '../home/HomeScreen.tsx';
import { Loading } from '../kit/States.tsx';
import { BrokenScreen, UnknownScreen } from './FallbackScreens.tsx';
import { Shell } from './Shell.tsx';

const root = createRootRoute({ component: Shell });
const getParentRoute = (): typeof root => root;

const offsetOf = (value: unknown): number | undefined =>
  typeof value === 'number' && Number.isInteger(value) && value >= 0 ? value : undefined;

// One component serves both addresses, so the editor stays put when a new entry gets its own.
const write = createRoute({
  getParentRoute,
  path: '/write',
  component: lazyRouteComponent(() => import('../write/WriteScreen.tsx'), 'WriteScreen'),
});

const routeTree = root.addChildren([
  createRoute({ getParentRoute, path: '/', component: HomeScreen }),
  write.addChildren([createRoute({ getParentRoute: () => write, path: '$id' })]),
  createRoute({
    getParentRoute,
    path: '/entry/$id',
    validateSearch: (search): { from?: number; to?: number } => ({
      from: offsetOf(search.from),
      to: offsetOf(search.to),
    }),
    component: lazyRouteComponent(() => import('../entry/EntryScreen.tsx'), 'EntryScreen'),
  }),
  createRoute({
    getParentRoute,
    path: '/timeline',
    component: lazyRouteComponent(() => import('../timeline/TimelineScreen.tsx'), 'TimelineScreen'),
  }),
  createRoute({
    getParentRoute,
    path: '/calendar',
    component: lazyRouteComponent(() => import('../calendar/CalendarScreen.tsx'), 'CalendarScreen'),
  }),
  createRoute({
    getParentRoute,
    path: '/people',
    component: lazyRouteComponent(() => import('../people/PeopleScreen.tsx'), 'PeopleScreen'),
  }),
  createRoute({
    getParentRoute,
    path: '/people/$id',
    component: lazyRouteComponent(() => import('../people/PersonScreen.tsx'), 'PersonScreen'),
  }),
  createRoute({
    getParentRoute,
    path: '/places',
    component: lazyRouteComponent(() => import('../places/PlacesScreen.tsx'), 'PlacesScreen'),
  }),
  createRoute({
    getParentRoute,
    path: '/places/$id',
    component: lazyRouteComponent(() => import('../places/PlaceScreen.tsx'), 'PlaceScreen'),
  }),
  createRoute({
    getParentRoute,
    path: '/teach',
    component: lazyRouteComponent(() => import('../teach/TeachScreen.tsx'), 'TeachScreen'),
  }),
  createRoute({
    getParentRoute,
    path: '/import',
    component: lazyRouteComponent(() => import('../import/ImportScreen.tsx'), 'ImportScreen'),
  }),
  createRoute({
    getParentRoute,
    path: '/export',
    component: lazyRouteComponent(() => import('../export/ExportScreen.tsx'), 'ExportScreen'),
  }),
  createRoute({
    getParentRoute,
    path: '/trash',
    component: lazyRouteComponent(() => import('../trash/TrashScreen.tsx'), 'TrashScreen'),
  }),
  createRoute({
    getParentRoute,
    path: '/settings',
    component: lazyRouteComponent(() => import('../settings/SettingsScreen.tsx'), 'SettingsScreen'),
  }),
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
