import type { ReactNode } from 'react';
import type { Memory, Span } from '../../diary/memory.ts';
import { Markdown } from '../kit/Markdown.tsx';
import { NoteText } from '../linked/NoteText.tsx';
import { Gallery } from './Gallery.tsx';

/** The text, then the files that the text does not itself place. */
export function EntryBody({ memory, passage }: { memory: Memory; passage?: Span }): ReactNode {
  const { text, attachments } = memory;
  return (
    <>
      {memory.note ? (
        <NoteText memory={memory} passage={passage} />
      ) : (
        <Markdown text={text} markup={memory.markup} attachments={attachments} marked={passage} />
      )}
      <Gallery attachments={attachments.filter(({ id }) => !text.includes(`](attachment:${id}`))} />
    </>
  );
}
