import { AudioLines, FileText, Film } from 'lucide-react';
import type { ReactNode } from 'react';
import { photosOf } from '../../diary/glance.ts';
import type { LoadedCard } from '../../engine/contract.ts';
import { formatCount } from '../kit/format.ts';
import styles from './CardRow.module.css';
import { QueuedThumbnail } from './QueuedThumbnail.tsx';

const MOST_PHOTOS = 4;

const MARKS = [
  { kind: 'audio', icon: AudioLines, noun: 'recording' },
  { kind: 'video', icon: Film, noun: 'video' },
  { kind: 'file', icon: FileText, noun: 'document' },
] as const;

/** Says that a row holds sound, video or documents. */
export function FileMarks({ card }: { card: LoadedCard }): ReactNode {
  return MARKS.map(({ kind, icon: Icon, noun }) => {
    const count = card.otherFiles.filter((each) => each === kind).length;
    return (
      count > 0 && (
        <span key={kind} className={styles.mark}>
          <Icon aria-hidden /> {formatCount(count, noun)}{' '}
        </span>
      )
    );
  });
}

/** A row's first photos in one square. */
export function Mosaic({ card }: { card: LoadedCard }): ReactNode {
  const photos = card.memories.flatMap(photosOf).slice(0, MOST_PHOTOS);
  if (photos.length === 0) return null;
  return (
    <span className={styles.mosaic}>
      {photos.map((photo, at) => (
        <QueuedThumbnail key={`${at} ${photo.id}`} photo={photo} className={styles.photo} />
      ))}
    </span>
  );
}
