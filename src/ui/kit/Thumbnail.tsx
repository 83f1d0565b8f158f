import { ImageIcon } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Attachment } from '../../diary/memory.ts';
import { engine } from '../bridge/engine.ts';
import { useEngineQuery } from '../bridge/queries.ts';
import { classes } from './classes.ts';
import styles from './Thumbnail.module.css';

const WIDTH_PX = 256;
/** A row that flies past in a scroll is gone before its photo is read. */
const SETTLE_MS = 120;

/** Only the small copy is kept: a month of camera photos at full size takes a gigabyte. */
export async function shrink(photo: Attachment): Promise<ImageBitmap> {
  const content = await engine.memories.readAttachment(photo);
  return createImageBitmap(content, { resizeWidth: WIDTH_PX, resizeQuality: 'medium' });
}

interface ThumbnailProps {
  photo: Attachment;
  /** Replaces the usual size and place. */
  className?: string;
}

/** A decoration of a fixed size, so that a list does not move when its photos arrive. */
export function Thumbnail({ photo, className = styles.beside }: ThumbnailProps): ReactNode {
  const [isSettled, setSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), SETTLE_MS);
    return () => clearTimeout(timer);
  }, []);
  const { data: bitmap } = useEngineQuery({
    key: ['thumbnail', photo.id],
    topics: [],
    load: () => shrink(photo),
    enabled: isSettled,
  });
  return (
    <span aria-hidden className={classes(styles.thumbnail, className)}>
      {bitmap ? (
        <canvas
          width={bitmap.width}
          height={bitmap.height}
          ref={(canvas) => canvas?.getContext('2d')?.drawImage(bitmap, 0, 0)}
        />
      ) : (
        <ImageIcon />
      )}
    </span>
  );
}
