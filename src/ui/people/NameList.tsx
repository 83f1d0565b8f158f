import { type ReactNode, useMemo } from 'react';
import type { NameKind } from '../../diary/facts.ts';
import type { Facet } from '../../engine/contract.ts';
import { useViewState } from '../bridge/view-state.ts';
import { matchNames } from '../filters/match-names.ts';
import { Button } from '../kit/Button.tsx';
import { Segmented, TextField } from '../kit/Fields.tsx';
import { formatCount, formatNumber } from '../kit/format.ts';
import { Empty } from '../kit/States.tsx';
import { KINDS } from './kinds.ts';
import { NameLink } from './NameLink.tsx';
import styles from './NameList.module.css';

const PAGE_NAMES = 60;

const ORDERS = [
  { value: 'count', label: 'Most often' },
  { value: 'recent', label: 'Most recent' },
  { value: 'name', label: 'By name' },
] as const;

interface ListView {
  typed: string;
  order: (typeof ORDERS)[number]['value'];
  limit: number;
}

const FIRST_VIEW: ListView = { typed: '', order: 'count', limit: PAGE_NAMES };

function sortNames(facets: readonly Facet[], order: ListView['order']): readonly Facet[] {
  if (order === 'count') return facets;
  if (order === 'recent') return facets.toSorted((a, b) => (b.last ?? '').localeCompare(a.last ?? ''));
  const { compare } = new Intl.Collator(navigator.languages);
  return facets.toSorted((a, b) => compare(a.name, b.name));
}

function yearsOf({ first, last }: Facet): string {
  return [...new Set([first?.slice(0, 4), last?.slice(0, 4)])].join('–');
}

export function NameList({ kind, facets }: { kind: NameKind; facets: readonly Facet[] }): ReactNode {
  const [view, setView, isLoaded] = useViewState('name-list', FIRST_VIEW);
  const { typed, order, limit } = view;
  const sorted = useMemo(() => sortNames(facets, order), [facets, order]);
  const matches = useMemo(() => matchNames(sorted, typed), [sorted, typed]);
  const change = (fields: Partial<ListView>): void => setView({ ...view, limit: PAGE_NAMES, ...fields });
  if (!isLoaded) return null;

  return (
    <>
      <div className={styles.tools}>
        <TextField
          type="search"
          label={`Find a ${kind}`}
          isLabelHidden
          placeholder={`Find a ${kind}`}
          value={typed}
          onChange={(text) => change({ typed: text })}
        />
        <Segmented
          label="Order"
          isLabelHidden
          options={ORDERS}
          value={order}
          onChange={(next) => change({ order: next })}
        />
      </div>
      {matches.length === 0 && (
        <Empty title={`No ${kind} by that name`}>Try fewer letters, or another spelling.</Empty>
      )}
      <ul aria-label={KINDS[kind].title} className={styles.names}>
        {matches.slice(0, limit).map((facet) => (
          <li key={facet.name}>
            <NameLink kind={kind} name={facet.name} className={styles.name}>
              <span aria-hidden className={styles.initial}>
                {initialOf(facet.name)}
              </span>
              <span className={styles.words}>
                <bdi>{facet.name}</bdi>{' '}
                <small>{[formatCount(facet.count), yearsOf(facet)].filter(Boolean).join(' · ')}</small>
              </span>
            </NameLink>
          </li>
        ))}
      </ul>
      {matches.length > limit && (
        <Button className={styles.more} onClick={() => change({ limit: limit + 2 * PAGE_NAMES })}>
          Show more of {formatNumber(matches.length)}
        </Button>
      )}
    </>
  );
}

function initialOf(name: string): string {
  return (/[\p{Lu}\p{Lo}]/u.exec(name) ?? /./u.exec(name))?.[0].toLocaleUpperCase() ?? '';
}
