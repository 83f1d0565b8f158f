import { Link } from '@tanstack/react-router';
import { MapPin, MessagesSquare, Paperclip, Star } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Annex } from '../../diary/annexes.ts';
import type { Memory, Span } from '../../diary/memory.ts';
import type { Mark } from '../../engine/contract.ts';
import { mediaKindOf } from './attachments.ts';
import { classes } from './classes.ts';
import { Deferred } from './Deferred.tsx';
import styles from './EntryCard.module.css';
import { Excerpt } from './Excerpt.tsx';
import { formatCount, formatDateOf, formatTime } from './format.ts';
import { lazyPart } from './lazy-part.ts';
import { entrySearchOf } from './origins.ts';
import { Thumbnail } from './Thumbnail.tsx';

const NotePath = lazyPart(async () => (await import('../linked/NotePath.tsx')).NotePath);
const OriginLabel = lazyPart(async () => (await import('./OriginLabel.tsx')).OriginLabel);

interface EntryCardProps {
  /** For a chat's day, its first message. */
  memory: Memory;
  /** For a chat's day, how many messages it has. */
  messageCount?: number;
  /** Holds the passage, if the entry's own text does not. */
  annex?: Annex;
  passage?: Span;
  marks?: readonly Mark[];
  /** `article` is kept for search results. */
  as?: 'div' | 'li' | 'article';
  /** A word before the date, such as "3 years ago". */
  eyebrow?: string;
  className?: string;
  /** Shown under the text. Controls here stay clickable above the card's link. */
  children?: ReactNode;
}

/** An entry in a list. The whole card opens the entry, at the passage if there is one. */
export function EntryCard(props: EntryCardProps): ReactNode {
  const {
    memory,
    messageCount,
    annex,
    passage,
    marks,
    as: Tag = 'div',
    eyebrow,
    className,
    children,
  } = props;
  const photo = memory.attachments.find((attachment) => mediaKindOf(attachment) === 'image');
  return (
    <Tag className={classes(styles.card, className)}>
      <div className={styles.body}>
        <div className={styles.meta}>
          {eyebrow && <span className={styles.eyebrow}>{eyebrow} </span>}
          <Link
            to="/entry/$id"
            params={{ id: memory.id }}
            search={entrySearchOf(passage, annex?.origin)}
            className={styles.link}
            data-entry-link
          >
            <time dateTime={memory.when ?? undefined}>{formatDateOf(memory, 'full')}</time>
          </Link>
          <Details memory={memory} messageCount={messageCount} />
        </div>
        {memory.title && (
          <p dir="auto" className={styles.title}>
            {memory.title}
          </p>
        )}
        {annex && (
          <Deferred>
            <OriginLabel origin={annex.origin} />
          </Deferred>
        )}
        <Excerpt
          written={annex ? { text: annex.text, markup: 'plain' } : memory}
          passage={passage}
          marks={marks}
        />
        <Deferred>{memory.note && <NotePath note={memory.note} isOpenable={Tag === 'article'} />}</Deferred>
      </div>
      {photo && <Thumbnail key={photo.id} photo={photo} />}
      {children && <div className={styles.extra}>{children}</div>}
    </Tag>
  );
}

function Details({ memory, messageCount = 1 }: Pick<EntryCardProps, 'memory' | 'messageCount'>): ReactNode {
  const time = formatTime(memory.when);
  return (
    <>
      {time && <span> {time} </span>}
      {memory.place?.name && (
        <span>
          <MapPin aria-hidden /> <bdi>{memory.place.name}</bdi>{' '}
        </span>
      )}
      {memory.kind === 'message' && (
        <span>
          <MessagesSquare aria-hidden />{' '}
          <bdi>
            {messageCount > 1
              ? `${memory.journal}, ${formatCount(messageCount, 'message')}`
              : [memory.author, memory.journal].filter(Boolean).join(' in ')}
          </bdi>{' '}
        </span>
      )}
      {memory.attachments.length > 0 && (
        <span>
          <Paperclip role="img" aria-label="Attachments" /> {memory.attachments.length}{' '}
        </span>
      )}
      {memory.starred && <Star role="img" aria-label="Starred" className={styles.star} />}
    </>
  );
}
