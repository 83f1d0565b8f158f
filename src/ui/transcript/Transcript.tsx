import { Pencil } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { annexesOfFile, shifted } from '../../diary/annexes.ts';
import { type FileText, type TextPart, wordsOfPart } from '../../diary/file-text.ts';
import type { Attachment, Span } from '../../diary/memory.ts';
import attachmentStyles from '../kit/AttachmentView.module.css';
import { IconButton } from '../kit/Button.tsx';
import { formatMoment } from '../kit/origins.ts';
import { ReadingNote } from '../kit/ReadingNote.tsx';
import { usePackStatuses } from '../packs/use-pack-statuses.ts';
import { Correction } from './Correction.tsx';
import styles from './Transcript.module.css';
import { useTranscript } from './use-transcript.ts';

interface TranscriptProps {
  file: Attachment;
  /** Where the player is. */
  seconds?: number;
  /** What a search found, in the transcript's whole text. */
  marked?: Span;
  onPlay?: (seconds: number) => void;
}

function statusOf(text: FileText | null, isPackOn: boolean): string | null {
  if (!text || text.state === 'partial') {
    const stop = text && text.parts.length > 0 ? formatMoment(text.reached) : null;
    if (isPackOn) return stop ? `Written down as far as ${stop}…` : 'Waiting to be written down…';
    return text && stop && text.extent > text.reached
      ? `It stops at ${stop}. Switch on Speech for the rest.`
      : null;
  }
  const isSilent = text.state === 'done' && text.parts.length === 0 && text.note === null;
  return isSilent ? 'No speech was heard.' : null;
}

/** It is made of inline elements, so it may sit in a paragraph. */
export function Transcript(props: TranscriptProps): ReactNode {
  const text = useTranscript(props.file.id);
  const isPackOn = usePackStatuses().data?.speech.isOn ?? false;
  if (text === undefined) return null;
  const status = statusOf(text, isPackOn);
  return (
    <>
      {text && text.parts.length > 0 && <Lines {...props} text={text} />}
      {status && <small className={attachmentStyles.note}>{status}</small>}
      <ReadingNote file={props.file} by="speech" />
    </>
  );
}

function Lines({ file, text, seconds, marked, onPlay }: TranscriptProps & { text: FileText }): ReactNode {
  const [edited, setEdited] = useState<number | null>(null);
  const [lastEdited, setLastEdited] = useState<number | null>(null);
  const list = useRef<HTMLSpanElement>(null);
  const moments = useMemo(() => annexesOfFile(file, text)[0]?.moments ?? [], [file, text]);
  const playing = text.parts.findLastIndex(({ start = 0 }) => seconds !== undefined && start <= seconds);
  const isCorrected = text.parts.some(({ correction }) => correction !== undefined);

  useEffect(() => {
    list.current?.querySelector('mark')?.scrollIntoView({ block: 'nearest' });
  }, [marked?.start]);

  function endEditing(position: number): void {
    setEdited((current) => (current === position ? null : current));
    setLastEdited(position);
  }

  return (
    <span role="group" aria-label={`Transcript of ${file.name}`} className={styles.transcript}>
      <small className={styles.origin}>
        Written down by a machine, and may be wrong.{isCorrected && ' Your corrections are underlined.'}
      </small>
      <span ref={list} role="list" className={styles.lines}>
        {text.parts.map((part, position) => {
          const { start = 0 } = part;
          const moment = formatMoment(start);
          return (
            <span
              key={`${position} ${start}`}
              role="listitem"
              className={styles.line}
              data-playing={position === playing || undefined}
            >
              <button
                type="button"
                className={styles.time}
                aria-label={`Play from ${moment}`}
                disabled={!onPlay}
                onClick={() => onPlay?.(start)}
              >
                {moment}
              </button>
              {edited === position ? (
                <Correction
                  fileId={file.id}
                  position={position}
                  part={part}
                  onEnd={() => endEditing(position)}
                />
              ) : (
                <>
                  <Words
                    part={part}
                    language={text.language}
                    marked={marked && shifted(marked, -(moments[position]?.offset ?? 0))}
                  />
                  <IconButton
                    size="small"
                    autoFocus={edited === null && lastEdited === position}
                    icon={Pencil}
                    label={`Correct the words at ${moment}`}
                    className={styles.correct}
                    onClick={() => setEdited(position)}
                  />
                </>
              )}
            </span>
          );
        })}
      </span>
    </span>
  );
}

function Words({ part, language, marked }: { part: TextPart; language?: string; marked?: Span }): ReactNode {
  const words = wordsOfPart(part);
  if (words === '') return <i className={styles.words}>Removed</i>;
  const [start, end] = [Math.max(0, marked?.start ?? 0), Math.max(0, marked?.end ?? 0)];
  const found = words.slice(start, end);
  return (
    <span
      dir="auto"
      lang={language}
      className={styles.words}
      data-corrected={part.correction !== undefined || undefined}
    >
      {words.slice(0, start)}
      {found && <mark>{found}</mark>}
      {words.slice(Math.max(start, end))}
    </span>
  );
}
