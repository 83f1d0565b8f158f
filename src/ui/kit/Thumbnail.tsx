import { ImageIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Attachment } from '../../memory/memory.ts';
import { useAttachmentUrl } from './attachments.ts';
import styles from './Thumbnail.module.css';

/** A decoration of a fixed size, so that a list does not move when its photos arrive. */
export function Thumbnail({ photo }: { photo: Attachment }): ReactNode {
  const { url } = useAttachmentUrl(photo);
  const [isUnsupported, setUnsupported] = useState(false);
  return (
    <span className={styles.thumbnail}>
      {url && !isUnsupported ? (
        <img src={url} alt="" decoding="async" onError={() => setUnsupported(true)} />
      ) : (
        <ImageIcon aria-hidden />
      )}
    </span>
  );
}
