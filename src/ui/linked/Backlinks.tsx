import type { ReactNode } from 'react';
import { useEngineCall } from '../bridge/queries.ts';
import { useViewState } from '../bridge/view-state.ts';
import { Button } from '../kit/Button.tsx';
import { CardList } from '../kit/CardList.tsx';
import { EntryCard } from '../kit/EntryCard.tsx';
import { formatCount } from '../kit/format.ts';
import { Section } from '../kit/Layout.tsx';

const PAGE_SIZE = 10;

export function Backlinks({ id }: { id: string }): ReactNode {
  const [limit, setLimit] = useViewState('backlinks', PAGE_SIZE);
  const { data } = useEngineCall('linked', 'backlinks', [id, limit], {
    topics: ['memories'],
    keepPrevious: true,
  });
  if (!data?.count) return null;
  return (
    <Section title="Backlinks" lead={`${formatCount(data.count, 'note links', 'notes link')} to this one.`}>
      <CardList>
        {data.shown.map(({ memory, passage }) => (
          <EntryCard key={memory.id} as="li" memory={memory} passage={passage} />
        ))}
      </CardList>
      {data.count > limit && <Button onClick={() => setLimit(limit * 4)}>Show more</Button>}
    </Section>
  );
}
