import { useEffect, useEffectEvent, useState } from 'react';
import type { Attachment } from '../../diary/memory.ts';
import { mediaKindOf } from '../kit/attachments.ts';
import { useSlot } from '../kit/slot.ts';
import { showToast } from '../kit/toast.tsx';
import type { EditSession } from './edit-session.ts';
import { type PhotoFacts, readPhotoFacts } from './photo-facts.ts';
import { removeAttachment } from './steps.ts';

interface Attachments {
  add: (files: File[]) => void;
  remove: (attachment: Attachment) => void;
  /** Of the photos that were added in this stay and are still there. */
  facts: PhotoFacts;
}

/** Hears of files pasted or dropped anywhere in the window, before the editor or the importer does. */
function useIncomingFiles(onFiles: (files: File[]) => void): void {
  const take = useEffectEvent((event: Event, data: DataTransfer | null) => {
    if (!data?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    onFiles([...data.files]);
  });
  useEffect(() => {
    const stop = new AbortController();
    const options = { capture: true, signal: stop.signal };
    const claimDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
    };
    const takePaste = (event: ClipboardEvent): void => {
      // Word processors put a picture of the copied text on the clipboard beside the text itself.
      const types = event.clipboardData?.types ?? [];
      if (!(types.includes('text/plain') && types.includes('text/html'))) take(event, event.clipboardData);
    };
    addEventListener('dragenter', claimDrag, options);
    addEventListener('dragover', claimDrag, options);
    addEventListener('drop', (event) => take(event, event.dataTransfer), options);
    addEventListener('paste', takePaste, options);
    return () => stop.abort();
  }, []);
}

export function useAttachments(session: EditSession): Attachments {
  const [factsById, setFactsById] = useState<Record<string, PhotoFacts>>({});
  const { attachments } = useSlot(session.state).memory;

  function noteFacts(attachment: Attachment, file: File): void {
    if (mediaKindOf(attachment) !== 'image') return;
    void readPhotoFacts(file).then((facts) =>
      setFactsById((known) => ({ ...known, [attachment.id]: facts })),
    );
  }

  function remove({ id, name }: Attachment): void {
    // Typing since then only keeps the file from going back to its place in the text.
    showToast(`Removed ${name}.`, { undo: removeAttachment(session, id) });
  }

  const add = (files: File[]): void => session.attach(files, noteFacts);
  useIncomingFiles(add);
  const known = attachments.flatMap(({ id }) => factsById[id] ?? []);
  const facts = {
    when: known.find(({ when }) => when)?.when ?? null,
    coordinates: known.find(({ coordinates }) => coordinates)?.coordinates ?? null,
  };
  return { add, remove, facts };
}
