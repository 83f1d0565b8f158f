import { MapPin } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFacets } from '../filters/use-facets.ts';
import { Hint, Screen } from '../kit/Layout.tsx';
import { Loaded } from '../kit/States.tsx';
import { Corrections } from '../people/Corrections.tsx';
import { NameList } from '../people/NameList.tsx';
import { EmptyDiary } from '../timeline/EmptyDiary.tsx';
import { MapOfPlaces } from './MapOfPlaces.tsx';

export function PlacesScreen(): ReactNode {
  return (
    <Screen
      title="Places"
      width="wide"
      lead="The places in your entries. Open a name to read about it, or to correct it."
    >
      <Loaded query={useFacets()}>
        {({ places }) =>
          places.length > 0 ? (
            <>
              <MapOfPlaces
                places={places}
                empty={
                  <Hint>
                    A map appears here once a place has coordinates, or is a town that its name leaves in no
                    doubt. Coordinates come with a photo that knows where it was taken, and with many imports.
                  </Hint>
                }
              />
              <NameList kind="place" facets={places} />
            </>
          ) : (
            <EmptyDiary icon={MapPin} title="No places yet">
              Give an entry a place, or mention one in it, and it gets a page here.
            </EmptyDiary>
          )
        }
      </Loaded>
      <Corrections kind="place" />
    </Screen>
  );
}
