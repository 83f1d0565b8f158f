import { lazy, type ReactNode, Suspense } from 'react';
import { classes } from '../kit/classes.ts';
import { Deferred } from '../kit/Deferred.tsx';
import { Loading } from '../kit/States.tsx';
import type { MappedPlace } from './map-geometry.ts';
import styles from './PlaceMap.module.css';

// The outlines are the largest file after the model's, and many diaries have no coordinates.
const PlaceMap = lazy(async () => ({ default: (await import('./PlaceMap.tsx')).PlaceMap }));

interface LazyMapProps {
  places: readonly MappedPlace[];
  isSmall?: boolean;
}

/** Shows nothing, and loads nothing, unless a place has coordinates. */
export function LazyMap({ places, isSmall }: LazyMapProps): ReactNode {
  if (places.every(({ coordinates }) => coordinates === null)) return null;
  return (
    <Deferred>
      <div className={classes(styles.frame, isSmall && styles.small)}>
        <Suspense fallback={<Loading>Drawing the map…</Loading>}>
          <PlaceMap places={places} />
        </Suspense>
      </div>
    </Deferred>
  );
}
