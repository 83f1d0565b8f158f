import { Link, useNavigate } from '@tanstack/react-router';
import { Rows3 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Filters } from '../../diary/catalogue.ts';
import type { NameKind } from '../../diary/facts.ts';
import type { WallClock } from '../../diary/when.ts';
import type { Facet, Mention, NamePage } from '../../engine/contract.ts';
import { useEngineCall } from '../bridge/queries.ts';
import { createView, useViewState } from '../bridge/view-state.ts';
import { formatPeriod } from '../filters/period.ts';
import { CATALOGUE_TOPICS } from '../filters/use-facets.ts';
import { Button, buttonClass } from '../kit/Button.tsx';
import { Chip } from '../kit/Chip.tsx';
import { formatNumber, formatWhen } from '../kit/format.ts';
import { Hint, Row, Screen, Section } from '../kit/Layout.tsx';
import { Empty, Loaded } from '../kit/States.tsx';
import { CardRows } from '../timeline/CardRows.tsx';
import { KINDS } from './kinds.ts';
import { MentionsChart } from './MentionsChart.tsx';
import { NameActions } from './NameActions.tsx';
import { NameLink } from './NameLink.tsx';
import styles from './NameScreen.module.css';

const FIRST_CARDS = 10;

interface NameScreenProps {
  kind: NameKind;
  id: string;
  /** Shown under the heading. */
  renderMap?: (page: NamePage) => ReactNode;
}

/** The page of one person or place. */
export function NameScreen({ kind, id, renderMap }: NameScreenProps): ReactNode {
  const { one, list, plural } = KINDS[kind];
  const query = useEngineCall('browse', 'namePage', [kind, id], { topics: CATALOGUE_TOPICS });
  const page = query.data;
  if (page) {
    const also = page.formerNames.length > 0 ? `Also written as ${page.formerNames.join(', ')}` : undefined;
    return (
      <Screen title={one} heading={page.name} lead={also} actions={<NameActions kind={kind} page={page} />}>
        {renderMap?.(page)}
        <Story kind={kind} page={page} />
      </Screen>
    );
  }
  const toList = (
    <Link to={list} className={buttonClass()}>
      See all {plural}
    </Link>
  );
  return (
    <Screen title={one}>
      <Loaded query={query}>
        {() => (
          <Empty title={`No entry names this ${kind}`} actions={toList}>
            Its entries may have been deleted, or it was marked as not a name.
          </Empty>
        )}
      </Loaded>
    </Screen>
  );
}

function Story({ kind, page }: { kind: NameKind; page: NamePage }): ReactNode {
  const navigate = useNavigate();
  const [periodStart, setPeriodStart] = useViewState<WallClock | null>('name-period', null);
  const period = page.overTime.find(({ from, count }) => from === periodStart && count > 0);
  const filters: Filters = { [kind]: page.name, ...(period && { from: period.from, to: period.to }) };
  const entryActions = (
    <>
      {period && (
        <Chip
          axis="time"
          label={formatPeriod(period.from, period.to)}
          onRemove={() => setPeriodStart(null)}
        />
      )}
      <Button
        variant="quiet"
        size="small"
        icon={Rows3}
        onClick={() => void navigate({ to: '/timeline', state: createView({ filters }) })}
      >
        Open in the timeline
      </Button>
    </>
  );
  return (
    <>
      <div className={styles.summary} data-axis={kind}>
        <dl className={styles.figures}>
          <Figure label="First mention" mention={page.first} />
          <Figure label="Last mention" mention={page.last} />
          <div>
            <dt>Entries</dt>
            <dd>{formatNumber(page.count)}</dd>
          </div>
        </dl>
        {page.overTime.length > 1 && (
          <MentionsChart
            periods={page.overTime}
            chosen={period}
            onChoose={(next) => setPeriodStart(next?.from ?? null)}
          />
        )}
      </div>
      <Companions title={kind === 'person' ? 'Often with' : 'Who with'} kind="person" facets={page.people} />
      <Companions
        title={kind === 'person' ? 'Where' : 'Often named with'}
        kind="place"
        facets={page.places}
      />
      <Section title="Entries" actions={entryActions}>
        <CardRows
          scope={{ filters }}
          initialCount={FIRST_CARDS}
          isMonthShown
          empty={<Hint>No entries are left.</Hint>}
        />
      </Section>
    </>
  );
}

function Figure({ label, mention }: { label: string; mention: Mention | null }): ReactNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        {mention ? (
          <Link to="/entry/$id" params={{ id: mention.id }}>
            {formatWhen(mention.when, 'short')}
          </Link>
        ) : (
          'Undated'
        )}
      </dd>
    </div>
  );
}

function Companions({ title, kind, facets }: { title: string; kind: NameKind; facets: Facet[] }): ReactNode {
  if (facets.length === 0) return null;
  return (
    <section aria-label={title} className={styles.companions}>
      <h2>{title}</h2>
      <Row>
        {facets.map(({ name, count }) => (
          <NameLink key={name} kind={kind} name={name}>
            <bdi>{name}</bdi> <small>{formatNumber(count)}</small>
          </NameLink>
        ))}
      </Row>
    </section>
  );
}
