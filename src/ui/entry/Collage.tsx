import type { ReactNode } from 'react';
import type { Attachment } from '../../diary/memory.ts';
import { AttachmentView } from '../kit/AttachmentView.tsx';
import styles from '../kit/Collage.module.css';

/** Two or more photos, fitted together without a gap. */
export function Collage({ photos }: { photos: readonly Attachment[] }): ReactNode {
  return (
    <ul aria-label="Photos" className={styles.collage}>
      {photos.map((photo) => (
        <li key={photo.id}>
          <AttachmentView attachment={photo} />
        </li>
      ))}
    </ul>
  );
}
