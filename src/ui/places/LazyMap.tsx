import { lazy, type ReactNode, Suspense } from 'react';
import { classes } from '../kit/classes.ts';
import { Deferred } from '../kit/Deferred.tsx';
import { Loading } from '../kit/States.tsx';
import type { MappedPlace } from './map-geometry.ts';
import styles from './PlaceMap.module.css';

// The outlines are the largest file after the model's, and many diaries have no place to show.
const PlaceMap = lazy(async () => ({ default: (await import('./PlaceMap.tsx')).PlaceMap }));

interface LazyMapProps {
  /** Null while they are being found. */
  places: readonly MappedPlace[] | null;
  isSmall?: boolean;
}

export function LazyMap({ places, isSmall }: LazyMapProps): ReactNode {
  const loading = <Loading>Drawing the map…</Loading>;
  return (
    <Deferred>
      <div className={classes(styles.frame, isSmall && styles.small)}>
        <Suspense fallback={loading}>{places ? <PlaceMap places={places} /> : loading}</Suspense>
      </div>
    </Deferred>
  );
}
