import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { WallPhoto } from '../../engine/contract.ts';
import { formatWhen } from '../kit/format.ts';
import styles from './PhotoWall.module.css';
import { QueuedThumbnail } from './QueuedThumbnail.tsx';

/** A photo on the wall, which opens its entry. */
export function PhotoTile({ photo: { memoryId, when, file } }: { photo: WallPhoto }): ReactNode {
  return (
    <Link
      to="/entry/$id"
      params={{ id: memoryId }}
      className={styles.tile}
      aria-label={[formatWhen(when), file?.name].filter(Boolean).join(', ')}
      data-entry-link
    >
      {file && <QueuedThumbnail key={file.id} photo={file} className={styles.picture} />}
      <span aria-hidden className={styles.date}>
        {formatWhen(when, 'short')}
      </span>
    </Link>
  );
}
