import { useLocation, useSearch } from '@tanstack/react-router';
import { type ReactNode, type SyntheticEvent, useEffect, useState } from 'react';
import { messageOf } from '../../base/errors.ts';
import type { Attachment } from '../../diary/memory.ts';
import styles from '../kit/AttachmentView.module.css';
import { useAttachmentUrl } from '../kit/attachments.ts';
import { FileNote, unsupportedNote } from '../kit/FileNote.tsx';
import { Transcript } from './Transcript.tsx';

interface RecordingProps {
  attachment: Attachment;
  kind: 'audio' | 'video';
  description?: string;
}

/** Places in the history. Coming back to one is no request to hear it again. */
const played = new Set<string | undefined>();

function seek(player: HTMLMediaElement, seconds: number, isPlayed: boolean): void {
  player.currentTime = seconds;
  // A browser refuses to play on a page that has not been touched. The player then waits at that moment.
  if (isPlayed) player.play().catch(() => {});
}

/** A player with its transcript. If the address names a moment in this file, it plays from there. */
export function Recording({ attachment, kind: Player, description }: RecordingProps): ReactNode {
  const { url, error } = useAttachmentUrl(attachment);
  const [isUnsupported, setUnsupported] = useState(false);
  const [player, setPlayer] = useState<HTMLMediaElement | null>(null);
  const [seconds, setSeconds] = useState<number>();
  const { file, at, from, to } = useSearch({ strict: false });
  const visit = useLocation({ select: ({ state }) => state.__TSR_key });
  const isFound = file === attachment.id;
  const problem = error ? messageOf(error) : isUnsupported && unsupportedNote('play');

  useEffect(() => {
    if (!player || !isFound || at === undefined) return;
    seek(player, at, !played.has(visit));
    played.add(visit);
  }, [player, isFound, at, visit]);

  return (
    <>
      {problem ? (
        <FileNote attachment={attachment} note={problem} />
      ) : url ? (
        <Player
          className={styles[Player]}
          controls
          playsInline
          src={url}
          aria-label={description || attachment.name}
          onLoadedMetadata={({ currentTarget }: SyntheticEvent<HTMLMediaElement>) => setPlayer(currentTarget)}
          onTimeUpdate={({ currentTarget }: SyntheticEvent<HTMLMediaElement>) =>
            setSeconds(currentTarget.currentTime)
          }
          onError={() => setUnsupported(true)}
        />
      ) : (
        <span className={styles.placeholder} data-kind={Player} />
      )}
      <Transcript
        file={attachment}
        seconds={seconds}
        marked={isFound && from !== undefined && to !== undefined ? { start: from, end: to } : undefined}
        onPlay={player && !problem ? (start) => seek(player, start, true) : undefined}
      />
    </>
  );
}
