import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Attachment } from '../../diary/memory.ts';
import { AttachmentView } from '../kit/AttachmentView.tsx';
import { IconButton } from '../kit/Button.tsx';
import { classes } from '../kit/classes.ts';
import styles from './Gallery.module.css';

interface GalleryProps {
  attachments: readonly Attachment[];
  /** Given while editing. */
  onRemove?: (attachment: Attachment) => void;
}

export function Gallery({ attachments, onRemove }: GalleryProps): ReactNode {
  if (attachments.length === 0) return null;
  const isTiled = onRemove !== undefined || attachments.length > 1;
  return (
    <ul aria-label="Photos and files" className={classes(styles.gallery, isTiled && styles.tiled)}>
      {attachments.map((attachment) => (
        <li key={attachment.id}>
          <AttachmentView attachment={attachment} />
          {onRemove && (
            <IconButton
              variant="secondary"
              size="small"
              icon={X}
              label={`Remove ${attachment.name}`}
              className={styles.remove}
              onClick={() => onRemove(attachment)}
            />
          )}
        </li>
      ))}
    </ul>
  );
}
