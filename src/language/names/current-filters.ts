import type { Filters } from '../../diary/catalogue.ts';
import type { NameBook } from './name-book.ts';

/** A filter keeps the name that was chosen, so that it follows a merge or a rename, and the undoing of it. */
export function currentFilters(filters: Filters, names: NameBook): Filters {
  const { person, place } = filters;
  return {
    ...filters,
    ...(person !== undefined && { person: names.current('person', person) }),
    ...(place !== undefined && { place: names.current('place', place) }),
  };
}
