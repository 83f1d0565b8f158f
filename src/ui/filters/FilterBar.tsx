import { BookOpen, Clock, Folder, Image, type LucideIcon, MapPin, Star, Tag, User, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Filters } from '../../diary/catalogue.ts';
import type { Axis } from '../../diary/encoding.ts';
import type { Facets } from '../../engine/contract.ts';
import { useEngineCall } from '../bridge/queries.ts';
import styles from './FilterBar.module.css';
import { NameChooser } from './NameChooser.tsx';
import { formatPeriod } from './period.ts';
import { CATALOGUE_TOPICS, useFacets } from './use-facets.ts';
import { hasFilters } from './use-shared-filters.ts';

interface NameFilter {
  field: 'journal' | 'person' | 'place' | 'tag' | 'folder';
  facet: keyof Facets;
  label: string;
  icon: LucideIcon;
  axis?: Axis;
  /** With fewer names than this there is nothing to choose. */
  fewest: number;
}

const NAME_FILTERS: NameFilter[] = [
  { field: 'journal', facet: 'journals', label: 'Journal', icon: BookOpen, fewest: 2 },
  { field: 'folder', facet: 'folders', label: 'Folder', icon: Folder, fewest: 1 },
  { field: 'person', facet: 'people', label: 'Person', icon: User, axis: 'person', fewest: 1 },
  { field: 'place', facet: 'places', label: 'Place', icon: MapPin, axis: 'place', fewest: 1 },
  { field: 'tag', facet: 'tags', label: 'Tag', icon: Tag, fewest: 1 },
];

interface FilterBarProps {
  filters: Filters;
  onChange: (filters: Filters) => void;
}

export function FilterBar({ filters, onChange }: FilterBarProps): ReactNode {
  const facets = useFacets().data;
  const { person, place } = filters;
  const { data: renamed } = useEngineCall('browse', 'currentFilters', [{ person, place }], {
    topics: CATALOGUE_TOPICS,
    enabled: (person ?? place) !== undefined,
  });
  const [choosing, setChoosing] = useState<NameFilter | null>(null);

  function change(fields: Filters): void {
    const set = Object.entries({ ...filters, ...fields }).filter(([, value]) => value !== undefined);
    onChange(Object.fromEntries(set));
  }

  const offered = NAME_FILTERS.filter(
    ({ field, facet, fewest }) => filters[field] !== undefined || (facets?.[facet].length ?? 0) >= fewest,
  );
  return (
    <div role="group" aria-label="Filters" className={styles.bar}>
      {offered.map((filter) => (
        <Pill
          key={filter.field}
          icon={filter.icon}
          axis={filter.axis}
          label={filter.label}
          value={renamed?.[filter.field] ?? filters[filter.field]}
          onOpen={() => setChoosing(filter)}
          onRemove={() => change({ [filter.field]: undefined })}
        />
      ))}
      <Toggle
        icon={Star}
        label="Starred"
        isOn={filters.starred}
        onChange={(starred) => change({ starred })}
      />
      <Toggle
        icon={Image}
        label="With photos"
        isOn={filters.withPhotos}
        onChange={(withPhotos) => change({ withPhotos })}
      />
      {(filters.from ?? filters.to) !== undefined && (
        <Pill
          icon={Clock}
          axis="time"
          label="Period"
          value={formatPeriod(filters.from, filters.to)}
          onRemove={() => change({ from: undefined, to: undefined })}
        />
      )}
      {hasFilters(filters) && (
        <button type="button" className={styles.clear} onClick={() => onChange({})}>
          Clear filters
        </button>
      )}
      {choosing && (
        <NameChooser
          title={`Filter by ${choosing.field}`}
          label={`Find a ${choosing.field}`}
          facets={facets?.[choosing.facet] ?? []}
          onChoose={(name) => change({ [choosing.field]: name })}
          onClose={() => setChoosing(null)}
        />
      )}
    </div>
  );
}

interface PillProps extends Pick<NameFilter, 'icon' | 'label' | 'axis'> {
  value: string | undefined;
  onOpen?: () => void;
  onRemove: () => void;
}

function Pill({ icon: Icon, label, axis, value, onOpen, onRemove }: PillProps): ReactNode {
  const isOn = value !== undefined;
  const face = (
    <>
      <Icon aria-hidden />
      {isOn && <span className="visually-hidden">{label}: </span>}
      <bdi>{value ?? label}</bdi>
    </>
  );
  return (
    <span className={styles.pill} data-axis={axis} data-on={isOn || undefined}>
      {onOpen ? (
        <button type="button" className={styles.face} aria-haspopup="dialog" onClick={onOpen}>
          {face}
        </button>
      ) : (
        <span className={styles.face}>{face}</span>
      )}
      {isOn && (
        <button
          type="button"
          className={styles.remove}
          aria-label={`Remove the ${label.toLowerCase()} filter`}
          onClick={({ currentTarget }) => {
            // This button is about to go, and would take the keyboard's place with it.
            currentTarget.parentElement?.querySelector('button')?.focus();
            onRemove();
          }}
        >
          <X aria-hidden />
        </button>
      )}
    </span>
  );
}

interface ToggleProps extends Pick<NameFilter, 'icon' | 'label'> {
  isOn: boolean | undefined;
  onChange: (isOn: true | undefined) => void;
}

function Toggle({ icon: Icon, label, isOn = false, onChange }: ToggleProps): ReactNode {
  return (
    <span className={styles.pill} data-on={isOn || undefined}>
      <button
        type="button"
        className={styles.face}
        aria-pressed={isOn}
        onClick={() => onChange(isOn ? undefined : true)}
      >
        <Icon aria-hidden />
        {label}
      </button>
    </span>
  );
}
