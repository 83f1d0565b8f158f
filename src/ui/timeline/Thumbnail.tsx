import { Image } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Attachment, Memory } from '../../memory/memory.ts';
import { engine } from '../bridge/engine.ts';
import { useEngineQuery } from '../bridge/queries.ts';
import { classes } from '../kit/classes.ts';
import styles from './Thumbnail.module.css';

const WIDTH_PX = 256;
/** A row that flies past in a scroll is gone before its photo is read. */
const SETTLE_MS = 120;

export function photoOf(memories: readonly Memory[]): Attachment | undefined {
  return memories
    .flatMap((memory) => memory.attachments)
    .find(({ mediaType }) => mediaType.startsWith('image/'));
}

/** Only the small copy is kept: a screenful of camera photos at full size takes a gigabyte. */
async function shrink(photo: Attachment): Promise<ImageBitmap> {
  const content = await engine.memories.readAttachment(photo);
  return createImageBitmap(content, { resizeWidth: WIDTH_PX, resizeQuality: 'medium' });
}

/** A photo cropped to its box, or an icon if the browser cannot show it. */
export function Thumbnail({ photo, className }: { photo: Attachment; className?: string }): ReactNode {
  const [isSettled, setSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), SETTLE_MS);
    return () => clearTimeout(timer);
  }, []);
  const { data: bitmap, isError } = useEngineQuery({
    key: ['thumbnail', photo.id],
    topics: [],
    load: () => shrink(photo),
    enabled: isSettled,
  });
  return (
    <span role="img" aria-label="Photo" className={classes(styles.thumbnail, className)}>
      {bitmap && (
        <canvas
          width={bitmap.width}
          height={bitmap.height}
          ref={(canvas) => canvas?.getContext('2d')?.drawImage(bitmap, 0, 0)}
        />
      )}
      {isError && <Image aria-hidden />}
    </span>
  );
}
