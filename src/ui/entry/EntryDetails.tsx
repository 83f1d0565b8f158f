import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { detailsOf } from '../../diary/details.ts';
import { DEFAULT_JOURNAL, type Memory } from '../../diary/memory.ts';
import { createView } from '../bridge/view-state.ts';
import { chipClass } from '../kit/Chip.tsx';
import { formatCoordinates, formatDateOf, formatTime } from '../kit/format.ts';
import { Hint, Row } from '../kit/Layout.tsx';
import { NotePath } from '../linked/NotePath.tsx';
import { NameLink } from '../people/NameLink.tsx';
import styles from './EntryDetails.module.css';
import { useNames } from './use-memory.ts';

export function EntryHeading({ memory }: { memory: Memory }): ReactNode {
  const isMessage = memory.kind === 'message';
  const date = formatDateOf(memory, 'full');
  const title = isMessage ? memory.journal : memory.title;
  const facts = [
    title && date,
    !isMessage && formatTime(memory.when),
    memory.place && (memory.place.name || formatCoordinates(memory.place)),
    !isMessage && memory.author,
    !isMessage && !memory.note && memory.journal !== DEFAULT_JOURNAL && memory.journal,
  ].filter((fact) => typeof fact === 'string' && fact !== '');

  return (
    <div className={styles.heading}>
      <h1 dir="auto">{title || date}</h1>
      {facts.length > 0 && (
        <p className={styles.facts}>
          {facts.map((fact, index) => (
            <span key={index}>
              {index > 0 && ' · '}
              <bdi>{fact}</bdi>
            </span>
          ))}
        </p>
      )}
      {memory.note && <NotePath note={memory.note} />}
    </div>
  );
}

/** The weather, the mood and whatever else came with an imported entry. */
export function ImportedDetails({ memory }: { memory: Memory }): ReactNode {
  const details = detailsOf(memory).map(({ name, text }) => `${name}: ${text}`);
  return details.length > 0 && <Hint dir="auto">{details.join(' · ')}</Hint>;
}

/** The entry's places, people and tags, each leading to the others that have it. */
export function EntryLabels({ memory: { id, tags } }: { memory: Memory }): ReactNode {
  const navigate = useNavigate();
  const { people = [], places = [] } = useNames(id) ?? {};
  if (places.length + people.length + tags.length === 0) return null;
  return (
    <Row>
      {places.map((name) => (
        <NameLink key={name} kind="place" name={name} />
      ))}
      {people.map((name) => (
        <NameLink key={name} kind="person" name={name} />
      ))}
      {tags.map((tag) => (
        <button
          key={tag}
          type="button"
          className={chipClass}
          onClick={() => void navigate({ to: '/timeline', state: createView({ filters: { tag } }) })}
        >
          <bdi>#{tag}</bdi>
        </button>
      ))}
    </Row>
  );
}
