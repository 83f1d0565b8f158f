import type { ReactNode } from 'react';
import { AXES, type Axis } from '../../diary/encoding.ts';
import type { Memory } from '../../diary/memory.ts';
import { useEngineCall } from '../bridge/queries.ts';
import { useIndexingStatus } from '../bridge/use-indexing-status.ts';
import { useViewState } from '../bridge/view-state.ts';
import { AXIS_NAMES } from '../kit/axes.ts';
import { CardList } from '../kit/CardList.tsx';
import { EntryCard } from '../kit/EntryCard.tsx';
import { Segmented } from '../kit/Fields.tsx';
import { Hint, Section } from '../kit/Layout.tsx';
import { Loaded } from '../kit/States.tsx';
import { KeepOutMenu } from '../on-this-day/KeepOutMenu.tsx';
import styles from './Related.module.css';
import { useNames } from './use-memory.ts';

const RELATED_COUNT = 5;

type Toward = Axis | 'overall';

const CHOICES = [
  { value: 'overall' as const, label: 'Overall' },
  ...AXES.map((axis) => ({ value: axis, label: AXIS_NAMES[axis] })),
];

const LEADS: Record<Toward, string> = {
  overall: 'The entries most like this one.',
  time: 'Turned toward the same time.',
  place: 'Turned toward the same place.',
  person: 'Turned toward the same people.',
  event: 'Turned toward the same kind of event.',
};

export function Related({ id }: { id: string }): ReactNode {
  const [toward, setToward] = useViewState<Toward>('related', 'overall');
  const isIndexed = useIndexingStatus()?.phase === 'done';
  const related = useEngineCall(
    'search',
    'related',
    [id, toward === 'overall' ? null : toward, RELATED_COUNT],
    { topics: ['memories', 'index', 'knowledge', 'settings'], keepPrevious: true },
  );
  const choice = (
    <Segmented label="Related by" isLabelHidden options={CHOICES} value={toward} onChange={setToward} />
  );

  return (
    <Section title="Related memories" lead={LEADS[toward]} actions={choice}>
      <Loaded query={related}>
        {(memories) =>
          memories.length === 0 ? (
            <Hint>
              {isIndexed
                ? 'None yet. They appear as your diary grows.'
                : 'They appear once indexing has reached this entry.'}
            </Hint>
          ) : (
            <CardList>
              {memories.map((memory) => (
                <RelatedCard key={memory.id} memory={memory} />
              ))}
            </CardList>
          )
        }
      </Loaded>
    </Section>
  );
}

function RelatedCard({ memory }: { memory: Memory }): ReactNode {
  const people = [...(useNames(memory.id)?.people ?? [])];
  return (
    <li className={styles.item}>
      <EntryCard memory={memory} />
      <KeepOutMenu card={{ ids: [memory.id], when: memory.when, people }} className={styles.keepOut} />
    </li>
  );
}
