import { Link } from '@tanstack/react-router';
import { CalendarRange, FileText, type LucideIcon, User } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { KeptOut } from '../../diary/catalogue.ts';
import { useEngineCall } from '../bridge/queries.ts';
import { useSettings } from '../bridge/use-settings.ts';
import { NameChooser } from '../filters/NameChooser.tsx';
import { formatPeriod } from '../filters/period.ts';
import { useFacets } from '../filters/use-facets.ts';
import { Button } from '../kit/Button.tsx';
import { formatWhen } from '../kit/format.ts';
import { Hint, Row, Section } from '../kit/Layout.tsx';
import { Failed } from '../kit/States.tsx';
import { showError } from '../kit/toast.tsx';
import { keepOut, letIn } from './keep-out.ts';
import styles from './OnThisDay.module.css';
import { PeriodDialog } from './PeriodDialog.tsx';

export function KeptOutSection(): ReactNode {
  const { entries, people, periods } = useSettings().settings.keptOut;
  const known = useFacets().data?.people ?? [];
  const [adding, setAdding] = useState<'person' | 'period' | null>(null);
  const cards = useEngineCall('browse', 'cards', [{ ids: entries }, 0, entries.length], {
    topics: ['memories'],
    keepPrevious: true,
  });
  const shownCards = cards.data ?? [];

  return (
    <Section
      title="Kept out"
      lead="Not every memory is welcome unasked. These never appear in On this day or among related memories. A search still finds them."
    >
      {people.length + periods.length + shownCards.length === 0 ? (
        <Hint>
          Nothing is kept out. To keep out a single entry, use the button beside it where it appears.
        </Hint>
      ) : (
        <ul className={styles.keptOut}>
          {people.map((name) => (
            <Item key={name} icon={User} label={name} kept={{ people: [name] }} />
          ))}
          {periods.map(({ from, to }) => (
            <Item
              key={from + to}
              icon={CalendarRange}
              label={formatPeriod(from, to)}
              kept={{ periods: [{ from, to }] }}
            />
          ))}
          {/* By date alone: quoting it here would be showing it unasked. */}
          {shownCards.map(({ id, ids, when }) => (
            <Item key={id} icon={FileText} label={formatWhen(when)} kept={{ entries: ids }} entryId={id} />
          ))}
        </ul>
      )}
      {cards.error && (
        <Failed title="The entries could not be listed" error={cards.error} onRetry={cards.refetch} />
      )}
      <Row>
        <Button icon={User} onClick={() => setAdding('person')}>
          Keep out a person
        </Button>
        <Button icon={CalendarRange} onClick={() => setAdding('period')}>
          Keep out a period
        </Button>
      </Row>
      {adding === 'person' && (
        <NameChooser
          title="Keep a person out"
          label="Find a person"
          facets={known.filter(({ name }) => !people.includes(name))}
          onChoose={(name) => void keepOut({ people: [name] }, name).catch(showError)}
          onClose={() => setAdding(null)}
        />
      )}
      {adding === 'period' && <PeriodDialog onClose={() => setAdding(null)} />}
    </Section>
  );
}

interface ItemProps {
  icon: LucideIcon;
  label: string;
  kept: Partial<KeptOut>;
  entryId?: string;
}

function Item({ icon: Icon, label, kept, entryId }: ItemProps): ReactNode {
  return (
    <li>
      <Icon aria-hidden />
      <span>
        {entryId ? (
          <Link to="/entry/$id" params={{ id: entryId }}>
            {label}
          </Link>
        ) : (
          <bdi>{label}</bdi>
        )}
      </span>
      <Button
        variant="quiet"
        size="small"
        aria-label={`Let back in: ${label}`}
        onClick={() => void letIn(kept, label).catch(showError)}
      >
        Let back in
      </Button>
    </li>
  );
}
