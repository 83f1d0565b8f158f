import { useParams, useSearch } from '@tanstack/react-router';
import { type ReactNode, useEffect, useRef } from 'react';
import { isPdf } from '../../diary/file-kinds.ts';
import type { Memory, Span } from '../../diary/memory.ts';
import { hasRememberedScroll } from '../app/scroll-memory.ts';
import { useEngineCall } from '../bridge/queries.ts';
import { FileOffers } from '../files/FileOffers.tsx';
import { FoundFile } from '../files/FoundFile.tsx';
import { CATALOGUE_TOPICS } from '../filters/use-facets.ts';
import { Screen } from '../kit/Layout.tsx';
import { Loaded } from '../kit/States.tsx';
import { Backlinks } from '../linked/Backlinks.tsx';
import { SpeechOffer } from '../transcript/SpeechOffer.tsx';
import { ChatDay } from './ChatDay.tsx';
import { EntryActions } from './EntryActions.tsx';
import { EntryBody } from './EntryBody.tsx';
import { EntryHeading, EntryLabels, ImportedDetails } from './EntryDetails.tsx';
import styles from './EntryScreen.module.css';
import { MissingEntry } from './MissingEntry.tsx';
import { Neighbours } from './Neighbours.tsx';
import { Related } from './Related.tsx';
import { useMemory } from './use-memory.ts';

export function EntryScreen(): ReactNode {
  const { id } = useParams({ from: '/entry/$id' });
  const { from, to, file } = useSearch({ from: '/entry/$id' });
  const passage = !file && from !== undefined && to !== undefined ? { start: from, end: to } : undefined;
  return (
    <Screen title="Entry" heading={null}>
      <Loaded query={useMemory(id)}>
        {(memory) =>
          memory ? <Entry key={id} memory={memory} passage={passage} /> : <MissingEntry id={id} />
        }
      </Loaded>
    </Screen>
  );
}

function Entry({ memory, passage }: { memory: Memory; passage?: Span }): ReactNode {
  const { data: around } = useEngineCall('browse', 'around', [memory.id], { topics: CATALOGUE_TOPICS });
  const chat = around?.chat.length ? around.chat : [memory];
  const pdfIds = memory.attachments.filter(isPdf).map(({ id }) => id);
  const page = useRef<HTMLDivElement>(null);

  // A chat's other messages arrive later, and push the found one down.
  useEffect(() => {
    const frame = requestAnimationFrame(() => page.current && revealPassage(page.current));
    return () => cancelAnimationFrame(frame);
  }, [chat.length, passage?.start]);

  return (
    <>
      <EntryActions memory={memory} />
      <div ref={page} className={styles.page}>
        <EntryHeading memory={memory} />
        {memory.kind === 'message' ? (
          <ChatDay messages={chat} currentId={memory.id} passage={passage} />
        ) : (
          <EntryBody memory={memory} passage={passage} />
        )}
        <SpeechOffer memories={chat} />
        {pdfIds.length > 0 && <FileOffers fileIds={pdfIds} />}
        <ImportedDetails memory={memory} />
        <EntryLabels memory={memory} />
      </div>
      {memory.note && <Backlinks id={memory.id} />}
      <FoundFile memory={memory} />
      {around && <Neighbours around={around} />}
      <Related id={memory.id} />
    </>
  );
}

function revealPassage(page: HTMLElement): void {
  const target = page.querySelector('mark') ?? page.querySelector('[aria-current=true]');
  if (!target || hasRememberedScroll()) return;
  const isInView = target.getBoundingClientRect().top < 0.75 * innerHeight;
  if (!isInView) target.scrollIntoView({ block: 'center' });
}
