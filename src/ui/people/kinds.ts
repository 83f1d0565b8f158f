import type { NameKind } from '../../diary/facts.ts';

/** What differs between the screens for people and those for places. */
export const KINDS = {
  person: { title: 'People', one: 'Person', plural: 'people', list: '/people', page: '/people/$id' },
  place: { title: 'Places', one: 'Place', plural: 'places', list: '/places', page: '/places/$id' },
} as const satisfies Record<NameKind, unknown>;
