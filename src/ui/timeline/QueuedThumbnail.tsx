import { limitAsync } from 'es-toolkit';
import { type ReactNode, useEffect, useState } from 'react';
import type { Attachment } from '../../diary/memory.ts';
import { queryClient } from '../bridge/queries.ts';
import { shrink, Thumbnail } from '../kit/Thumbnail.tsx';

/** A camera's photo takes 50 MB while it is shrunk, and a wall shows dozens. */
const AT_ONCE = 3;

const keyOf = ({ id }: Attachment): string[] => ['thumbnail', id];

const prepare = limitAsync(async (photo: Attachment, signal: AbortSignal) => {
  if (!signal.aborted)
    await queryClient.prefetchQuery({ queryKey: keyOf(photo), queryFn: () => shrink(photo) });
}, AT_ONCE);

/** A thumbnail that waits its turn, and gives it up if it scrolls away first. Key it by the photo. */
export function QueuedThumbnail({ photo, className }: { photo: Attachment; className?: string }): ReactNode {
  const [isReady, setReady] = useState(() => queryClient.getQueryData(keyOf(photo)) !== undefined);
  useEffect(() => {
    const leaving = new AbortController();
    if (!isReady) void prepare(photo, leaving.signal).then(() => leaving.signal.aborted || setReady(true));
    return () => leaving.abort();
  }, [photo, isReady]);
  return isReady ? <Thumbnail photo={photo} className={className} /> : <span className={className} />;
}
