import { type ReactNode } from 'react';
import type { Axis } from '../../diary/encoding.ts';
import { DEFAULT_JOURNAL, type Memory } from '../../diary/memory.ts';
import type { Facet, PlaceFacet } from '../../engine/contract.ts';
import { useFacets } from '../filters/use-facets.ts';
import { Chip } from '../kit/Chip.tsx';
import { formatCoordinates } from '../kit/format.ts';
import { Row } from '../kit/Layout.tsx';
import styles from './Details.module.css';
import type { EditSession } from './edit-session.ts';
import { NameInput } from './NameInput.tsx';
import { renamePlace, settlePlace } from './places.ts';
import { isListed, type ListName, splitNames, type TypedFields, withNames } from './typed-fields.ts';

interface DetailsProps {
  memory: Memory;
  typed: TypedFields;
  onChange: EditSession['edit'];
}

export function Details(props: DetailsProps): ReactNode {
  const { journals = [], people = [], places = [], tags = [] } = useFacets().data ?? {};
  return (
    <div className={styles.details}>
      <PlaceField {...props} known={places} />
      <ListField
        label="People"
        placeholder="Add someone"
        axis="person"
        {...props}
        field="people"
        known={people}
      />
      <ListField label="Tags" placeholder="Add a tag" {...props} field="tags" known={tags} />
      <JournalField {...props} known={journals} />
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
  typed,
  known,
  onChange,
}: DetailsProps & { known: Facet[] }): ReactNode {
  function choose(name: string): void {
    if (name === journal && typed.journal === undefined) return;
    onChange({ journal: name || DEFAULT_JOURNAL }, { journal: undefined });
  }

  return (
    <div className={styles.field}>
      <NameInput
        label="Journal"
        text={typed.journal ?? journal}
        known={known}
        onType={(text) => onChange({}, { journal: text })}
        onChoose={choose}
      />
    </div>
  );
}

interface ListFieldProps extends DetailsProps {
  label: string;
  placeholder: string;
  axis?: Axis;
  field: ListName;
  known: Facet[];
}

function ListField({
  label,
  placeholder,
  axis,
  field,
  known,
  memory,
  typed,
  onChange,
}: ListFieldProps): ReactNode {
  const [names, text = ''] = [memory[field], typed[field]];

  function add(chosen: string): void {
    if (chosen === '' && text === '') return;
    // A name that the diary has may hold a comma.
    const added = known.some(({ name }) => name === chosen) ? [chosen] : splitNames(chosen);
    onChange({ [field]: withNames(names, added) }, { [field]: '' });
  }

  return (
    <div className={styles.field}>
      <NameInput
        label={label}
        placeholder={placeholder}
        text={text}
        known={text === '' ? [] : known.filter(({ name }) => !isListed(names, name))}
        onType={(next) => onChange({}, { [field]: next })}
        onChoose={add}
      />
      {names.length > 0 && (
        <Row>
          {names.map((name) => (
            <Chip
              key={name}
              axis={axis}
              label={name}
              onRemove={() => onChange({ [field]: names.filter((other) => other !== name) })}
            />
          ))}
        </Row>
      )}
    </div>
  );
}
