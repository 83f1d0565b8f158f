import type { ReactNode } from 'react';
import { photosOf } from '../../diary/glance.ts';
import type { Memory, Span } from '../../diary/memory.ts';
import { Markdown } from '../kit/Markdown.tsx';
import { NoteText } from '../linked/NoteText.tsx';
import { Collage } from './Collage.tsx';
import { Gallery } from './Gallery.tsx';

/** The text, then the files that the text does not itself place. */
export function EntryBody({ memory, passage }: { memory: Memory; passage?: Span }): ReactNode {
  const { text, attachments } = memory;
  const loose = attachments.filter(({ id }) => !text.includes(`](attachment:${id}`));
  const photos = photosOf({ attachments: loose });
  const gathered = photos.length > 1 ? photos : [];
  return (
    <>
      {memory.note ? (
        <NoteText memory={memory} passage={passage} />
      ) : (
        <Markdown text={text} markup={memory.markup} attachments={attachments} marked={passage} />
      )}
      {gathered.length > 0 && <Collage photos={gathered} />}
      <Gallery attachments={loose.filter((file) => !gathered.includes(file))} />
    </>
  );
}
