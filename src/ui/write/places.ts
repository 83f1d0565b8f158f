import type { Place } from '../../diary/memory.ts';
import type { PlaceFacet } from '../../engine/contract.ts';

/** The centre of a town is only where the map shows it, and no entry may be given it. */
type KnownPlace = Pick<PlaceFacet, 'name' | 'coordinates'> & Partial<Pick<PlaceFacet, 'isCentre'>>;

const KM_PER_DEGREE = 111.2;
/** A photo taken this near a place in the diary is offered that place's name. */
const NEARBY_KM = 10;

/** The place after its name is retyped. Coordinates survive adding to a name, but not replacing it. */
export function renamePlace(place: Place | null, name: string): Place | null {
  if (name.trim() === '') return place?.name === '' ? place : null;
  const isSamePlace = place !== null && (name.startsWith(place.name) || place.name.startsWith(name));
  return isSamePlace ? { ...place, name } : { name };
}

/** The place once its name is settled, with the coordinates that the diary knows for it if it has none. */
export function settlePlace(place: Place | null, name: string, known: readonly KnownPlace[]): Place | null {
  const renamed = renamePlace(place, name);
  const coordinates = known.find((candidate) => candidate.name === name && !candidate.isCentre)?.coordinates;
  if (!renamed || renamed.latitude !== undefined || !coordinates) return renamed;
  return { name, latitude: coordinates[0], longitude: coordinates[1] };
}

/** The place at some coordinates, named after the nearest known place if one is near. */
export function placeAt(
  [latitude, longitude]: readonly [number, number],
  known: readonly KnownPlace[],
): Place {
  let nearest = { name: '', km: NEARBY_KM };
  for (const { name, coordinates, isCentre } of known) {
    if (!coordinates || isCentre) continue;
    const eastward = (coordinates[1] - longitude) * Math.cos((latitude * Math.PI) / 180);
    const km = KM_PER_DEGREE * Math.hypot(coordinates[0] - latitude, eastward);
    if (km < nearest.km) nearest = { name, km };
  }
  return { name: nearest.name, latitude, longitude };
}
