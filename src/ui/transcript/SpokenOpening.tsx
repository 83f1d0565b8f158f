import type { ReactNode } from 'react';
import { wordsOfPart } from '../../diary/file-text.ts';
import type { Attachment } from '../../diary/memory.ts';
import { useTranscript } from './use-transcript.ts';

/** More than a row has room for. */
const SHOWN_PARTS = 8;

/** For the row of an entry that has no text: the first words of its recording, or else the file's name. */
export function SpokenOpening({ file }: { file: Attachment }): ReactNode {
  const words = useTranscript(file.id)?.parts.slice(0, SHOWN_PARTS).map(wordsOfPart).join(' ').trim();
  return <i>{words ? <q title="Written down by a machine">{words}</q> : file.name}</i>;
}
