import { useEffect, useEffectEvent, useState } from 'react';
import { messageOf } from '../../memory/errors.ts';
import type { Attachment } from '../../memory/memory.ts';
import { engine } from '../bridge/engine.ts';
import { mediaKindOf } from '../kit/attachments.ts';
import { showError, showToast } from '../kit/toast.tsx';
import type { Draft } from './draft.ts';
import { NO_FACTS, type PhotoFacts, readPhotoFacts } from './photo-facts.ts';

/** Where imported text places a file. */
const REFERENCE = /!?\[[^[\]\n]*\]\(attachment:([^)\s]+)\)/g;

interface Attachments {
  add: (files: File[]) => void;
  remove: (attachment: Attachment) => void;
  isAdding: boolean;
  /** Of the photos added last. */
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

export function useAttachments(draft: Draft): Attachments {
  const [addingCount, setAddingCount] = useState(0);
  const [facts, setFacts] = useState(NO_FACTS);
  const listed = (): Attachment[] => draft.state.get().memory.attachments;
  const attach = (attachment: Attachment): void => draft.edit({ attachments: [...listed(), attachment] });

  async function store(files: File[]): Promise<void> {
    let found = NO_FACTS;
    for (const file of files) {
      try {
        const attachment = await engine.memories.addAttachment(file);
        attach(attachment);
        const own = mediaKindOf(attachment) === 'image' ? await readPhotoFacts(file) : NO_FACTS;
        found = { when: found.when ?? own.when, coordinates: found.coordinates ?? own.coordinates };
      } catch (error) {
        showError(`${file.name} was not added. ${messageOf(error)}`);
      }
    }
    setFacts((earlier) => ({
      when: found.when ?? earlier.when,
      coordinates: found.coordinates ?? earlier.coordinates,
    }));
  }

  function add(files: File[]): void {
    setAddingCount((count) => count + 1);
    void store(files).finally(() => setAddingCount((count) => count - 1));
  }

  function remove(attachment: Attachment): void {
    const before = draft.state.get().memory.text;
    const text = before.replace(REFERENCE, (reference, id) => (id === attachment.id ? '' : reference));
    draft.edit({ text, attachments: listed().filter(({ id }) => id !== attachment.id) });
    async function undo(): Promise<void> {
      attach(attachment);
      if (draft.state.get().memory.text === text) draft.edit({ text: before });
    }
    showToast(`Removed ${attachment.name}.`, { undo });
  }

  useIncomingFiles(add);
  return { add, remove, isAdding: addingCount > 0, facts };
}
