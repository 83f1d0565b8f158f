import { useEffect, useState } from 'react';
import { mediaKindOf } from '../../diary/media-kind.ts';
import type { Attachment } from '../../diary/memory.ts';
import { engine } from '../bridge/engine.ts';

export { mediaKindOf };

export function isRecording(file: Attachment): boolean {
  return ['audio', 'video'].includes(mediaKindOf(file));
}

interface AttachmentUrl {
  url?: string;
  error?: unknown;
}

/** A `blob:` address for a stored file, which lasts as long as the component. */
export function useAttachmentUrl({ id, name, mediaType, size }: Attachment): AttachmentUrl {
  const [state, setState] = useState<AttachmentUrl & { id: string }>();
  useEffect(() => {
    let url: string | undefined;
    let isCurrent = true;
    engine.memories.readAttachment({ id, name, mediaType, size }).then(
      (blob) => {
        if (!isCurrent) return;
        url = URL.createObjectURL(blob);
        setState({ id, url });
      },
      (error: unknown) => isCurrent && setState({ id, error }),
    );
    return () => {
      isCurrent = false;
      if (url) URL.revokeObjectURL(url);
    };
  }, [id, name, mediaType, size]);
  return state?.id === id ? state : {};
}
