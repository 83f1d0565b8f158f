import { Link } from '@tanstack/react-router';
import { MapPin, MessagesSquare, Star } from 'lucide-react';
import { type CSSProperties, type ReactNode, useId, useMemo } from 'react';
import type { Memory } from '../../diary/memory.ts';
import { folderOfNote } from '../../diary/note.ts';
import { dayOf } from '../../diary/when.ts';
import type { LoadedCard } from '../../engine/contract.ts';
import { useFacets } from '../filters/use-facets.ts';
import { isRecording } from '../kit/attachments.ts';
import { formatCount, formatParts, formatTime, formatWhen } from '../kit/format.ts';
import { openingOf } from '../kit/plain-text.ts';
import { SpokenOpening } from '../transcript/SpokenOpening.tsx';
import styles from './CardRow.module.css';
import { FileMarks, Mosaic } from './RowFiles.tsx';

const MOST_TAGS = 3;

interface CardRowProps {
  card: LoadedCard;
  /** For a list whose headings do not give the month and year. */
  isMonthShown?: boolean;
  /** The most lines of text, where the row's height is fixed. */
  lines?: number;
  /** Given while selecting, when the row is a checkbox and no longer a link. */
  choice?: { isSelected: boolean; toggle: (isRange: boolean) => void };
}

/** An entry or a chat's day as a line of a diary: its day in the margin, then its first words. */
export function CardRow({ card, isMonthShown = false, lines, choice }: CardRowProps): ReactNode {
  const textId = useId();
  const label = [formatWhen(card.when, 'full'), formatTime(card.when)].filter(Boolean).join(', ');
  const control = { 'aria-label': label, 'aria-describedby': textId, 'data-entry-link': true };
  return (
    <div
      className={styles.row}
      style={{ '--lines': lines } as CSSProperties}
      data-selected={choice?.isSelected || undefined}
    >
      {choice ? (
        <input
          type="checkbox"
          className={styles.control}
          checked={choice.isSelected}
          readOnly
          onClick={({ shiftKey }) => choice.toggle(shiftKey)}
          {...control}
        />
      ) : (
        <Link to="/entry/$id" params={{ id: card.id }} className={styles.control} {...control} />
      )}
      {choice && <span className={styles.tick} />}
      <div className={styles.margin} aria-hidden>
        <Day day={dayOf(card.when)} />
      </div>
      <div className={styles.body}>
        <div id={textId} className={styles.text}>
          <Words memories={card.memories} />
        </div>
        <Details card={card} isMonthShown={isMonthShown} />
      </div>
      <Mosaic card={card} />
    </div>
  );
}

function Day({ day }: { day: string | null }): ReactNode {
  if (day === null) return <span className={styles.number}>–</span>;
  return (
    <>
      <span className={styles.weekday}>{formatParts(day, { weekday: 'short' })}</span>
      <span className={styles.number}>{Number(day.slice(8)).toLocaleString(navigator.languages)}</span>
    </>
  );
}

function Words({ memories }: { memories: Memory[] }): ReactNode {
  const openings = useMemo(() => memories.map(openingOf), [memories]);
  if (memories.length === 0) {
    return <p className={styles.absent}>This entry could not be read. A backup may hold it: see Settings.</p>;
  }
  return memories.map(({ id, kind, title, author, attachments }, index) => {
    const recording = attachments.find(isRecording);
    const lead = kind === 'message' ? author : title;
    const absent = attachments.map(({ name }) => name).join(', ') || 'No text';
    return (
      <div key={id} className={kind === 'message' ? styles.message : styles.entry}>
        <p dir="auto">
          {lead && <b dir="auto">{lead}</b>}{' '}
          {openings[index] || (recording ? <SpokenOpening file={recording} /> : !lead && <i>{absent}</i>)}
        </p>
      </div>
    );
  });
}

function Details({ card, isMonthShown }: { card: LoadedCard; isMonthShown: boolean }): ReactNode {
  const [first] = card.memories;
  const time = formatTime(card.when);
  const journalCount = useFacets().data?.journals.length ?? 0;
  return (
    <p className={styles.details}>
      {isMonthShown && <span>{formatWhen(card.when?.slice(0, 7) ?? null, 'short')}</span>}
      {card.memories.some(({ starred }) => starred) && (
        <Star role="img" aria-label="Starred" className={styles.star} />
      )}
      {time && <span>{time}</span>}
      <FileMarks card={card} />
      {first?.note && !first.when && <span>File date</span>}
      {card.kind === 'message' && (
        <span>
          <MessagesSquare aria-hidden /> {formatCount(card.ids.length, 'message')}
        </span>
      )}
      {first?.place?.name && (
        <span>
          <MapPin aria-hidden /> <bdi>{first.place.name}</bdi>
        </span>
      )}
      {first?.note ? (
        <bdi>{folderOfNote(first.note)}</bdi>
      ) : (
        (card.kind === 'message' || journalCount > 1) && <bdi>{card.journal}</bdi>
      )}
      {first?.tags.slice(0, MOST_TAGS).map((tag) => (
        <bdi key={tag}>#{tag}</bdi>
      ))}
    </p>
  );
}
