import { type ReactNode, useMemo } from 'react';
import { useEngineCall } from '../bridge/queries.ts';
import { CATALOGUE_TOPICS } from '../filters/use-facets.ts';
import { Hint, Stack } from '../kit/Layout.tsx';
import { LazyMap } from './LazyMap.tsx';
import type { MappedPlace } from './map-geometry.ts';
import styles from './PlaceMap.module.css';

interface MapOfPlacesProps {
  places: readonly MappedPlace[];
  /** For the page of one place. */
  isSmall?: boolean;
  /** Shown when no place can be put on the map. */
  empty?: ReactNode;
}

const countryName = (code: string): string =>
  new Intl.DisplayNames('en', { type: 'region' }).of(code) ?? code;

/** The places that have coordinates, and the towns that can be placed by name. */
export function MapOfPlaces({ places, isSmall, empty }: MapOfPlacesProps): ReactNode {
  const isAnySought = places.some(({ coordinates }) => coordinates === null);
  const towns = useEngineCall('browse', 'townPins', [], { topics: CATALOGUE_TOPICS, enabled: isAnySought });
  const mapped = useMemo(() => {
    const pins = new Map(towns.data?.map((pin) => [pin.name, pin]));
    return places.map((place) => {
      const pin = place.coordinates ? undefined : pins.get(place.name);
      return pin ? { ...place, coordinates: pin.coordinates, guessedIn: pin.country } : place;
    });
  }, [places, towns.data]);
  const isWaiting = isAnySought && towns.isPending;
  if (mapped.every(({ coordinates }) => coordinates === null)) return !isWaiting && empty;
  const guessedIn = mapped.find((place) => place.guessedIn)?.guessedIn;
  return (
    <Stack>
      {/* The first view is fitted to the pins, so it waits for all of them. */}
      <LazyMap places={isWaiting ? null : mapped} isSmall={isSmall} />
      {guessedIn && (
        <Hint className={styles.legend}>
          {isSmall
            ? `Placed by its name alone (${countryName(guessedIn)}). If that is the wrong town, rename it with its country after a comma.`
            : 'Placed by name alone, from the GeoNames list of towns. Your entries are not changed.'}
        </Hint>
      )}
    </Stack>
  );
}
