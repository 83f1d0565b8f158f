import { type ReactNode, useState } from 'react';
import type { Axis } from '../../memory/encoding.ts';
import { DEFAULT_JOURNAL, type Memory } from '../../memory/memory.ts';
import type { Facet, PlaceFacet } from '../../search/browse/facets.ts';
import { useFacets } from '../filters/use-facets.ts';
import { Chip } from '../kit/Chip.tsx';
import { formatCoordinates } from '../kit/format.ts';
import { Row } from '../kit/Layout.tsx';
import styles from './Details.module.css';
import { NameInput } from './NameInput.tsx';
import { renamePlace, settlePlace } from './places.ts';

interface DetailsProps {
  memory: Memory;
  onChange: (fields: Partial<Memory>) => void;
}

export function Details({ memory, onChange }: DetailsProps): ReactNode {
  const { journals = [], people = [], places = [], tags = [] } = useFacets().data ?? {};
  return (
    <div className={styles.details}>
      <PlaceField memory={memory} known={places} onChange={onChange} />
      <ListField
        label="People"
        placeholder="Add someone"
        axis="person"
        names={memory.people}
        known={people}
        onChange={(names) => onChange({ people: names })}
      />
      <ListField
        label="Tags"
        placeholder="Add a tag"
        names={memory.tags}
        known={tags}
        onChange={(names) => onChange({ tags: names })}
      />
      <JournalField memory={memory} known={journals} onChange={onChange} />
    </div>
  );
}

function PlaceField({
  memory: { place },
  known,
  onChange,
}: DetailsProps & { known: PlaceFacet[] }): ReactNode {
  const coordinates = place && formatCoordinates(place);

  function choose(name: string): void {
    const settled = settlePlace(place, name, known);
    if (JSON.stringify(settled) !== JSON.stringify(place)) onChange({ place: settled });
  }

  return (
    <div className={styles.field}>
      <NameInput
        label="Place"
        placeholder="Where was it?"
        text={place?.name ?? ''}
        known={known}
        onType={(name) => onChange({ place: renamePlace(place, name) })}
        onChoose={choose}
      />
      {coordinates && (
        <Row>
          <Chip
            axis="place"
            label={coordinates}
            onRemove={() => onChange({ place: place.name ? { name: place.name } : null })}
          />
        </Row>
      )}
    </div>
  );
}

function JournalField({
  memory: { journal },
  known,
  onChange,
}: DetailsProps & { known: Facet[] }): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);

  function choose(name: string): void {
    if (name !== journal) onChange({ journal: name || DEFAULT_JOURNAL });
    setTyped(null);
  }

  return (
    <div className={styles.field}>
      <NameInput label="Journal" text={typed ?? journal} known={known} onType={setTyped} onChoose={choose} />
    </div>
  );
}

interface ListFieldProps {
  label: string;
  placeholder: string;
  axis?: Axis;
  names: string[];
  known: Facet[];
  onChange: (names: string[]) => void;
}

function ListField({ label, placeholder, axis, names, known, onChange }: ListFieldProps): ReactNode {
  const [typed, setTyped] = useState('');
  const isListed = (name: string): boolean =>
    names.some((listed) => listed.toLowerCase() === name.toLowerCase());

  function add(chosen: string): void {
    const name = chosen.replace(/^[#@]/, '');
    if (name !== '' && !isListed(name)) onChange([...names, name]);
    setTyped('');
  }

  return (
    <div className={styles.field}>
      <NameInput
        label={label}
        placeholder={placeholder}
        text={typed}
        known={typed === '' ? [] : known.filter(({ name }) => !isListed(name))}
        onType={setTyped}
        onChoose={add}
      />
      {names.length > 0 && (
        <Row>
          {names.map((name) => (
            <Chip
              key={name}
              axis={axis}
              label={name}
              onRemove={() => onChange(names.filter((other) => other !== name))}
            />
          ))}
        </Row>
      )}
    </div>
  );
}
