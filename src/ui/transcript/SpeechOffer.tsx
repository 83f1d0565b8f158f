import type { ReactNode } from 'react';
import type { Memory } from '../../diary/memory.ts';
import { isRecording } from '../kit/attachments.ts';
import { PackOffer } from '../packs/PackOffer.tsx';
import { useTranscript } from './use-transcript.ts';

/** Once for a screen, however many recordings it has. */
export function SpeechOffer({ memories }: { memories: Memory[] }): ReactNode {
  const recording = memories.flatMap(({ attachments }) => attachments).findLast(isRecording);
  return recording && <OfferFor fileId={recording.id} />;
}

function OfferFor({ fileId }: { fileId: string }): ReactNode {
  return useTranscript(fileId) === null && <PackOffer pack="speech" />;
}
