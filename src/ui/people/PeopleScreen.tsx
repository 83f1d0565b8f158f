import { Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFacets } from '../filters/use-facets.ts';
import { Screen } from '../kit/Layout.tsx';
import { Loaded } from '../kit/States.tsx';
import { EmptyDiary } from '../timeline/EmptyDiary.tsx';
import { Corrections } from './Corrections.tsx';
import { NameList } from './NameList.tsx';

export function PeopleScreen(): ReactNode {
  return (
    <Screen
      title="People"
      width="wide"
      lead="The people in your entries. Open a name to read about them, or to correct it."
    >
      <Loaded query={useFacets()}>
        {({ people }) =>
          people.length > 0 ? (
            <NameList kind="person" facets={people} />
          ) : (
            <EmptyDiary icon={Users} title="No people yet">
              Mention someone in an entry, or add them to it, and they get a page here.
            </EmptyDiary>
          )
        }
      </Loaded>
      <Corrections kind="person" />
    </Screen>
  );
}
