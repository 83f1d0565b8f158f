import { useState } from 'react';
import { useSlot } from '../../kit/slot.ts';
import { useAction } from '../../kit/use-action.ts';
import type { EditSession } from '../edit-session.ts';
import { type Interruption, LONGEST_HOURS, type Microphone, openMicrophone } from './microphone.ts';

const INTERRUPTIONS: Record<Interruption, string> = {
  lost: 'The microphone was disconnected or switched off, so the recording ended there.',
  'too-long': `A recording ends by itself after ${LONGEST_HOURS} hours. You can start another.`,
};

interface Recorder {
  start: () => void;
  /** While the browser opens the microphone, which may wait for the user's consent. */
  isAsking: boolean;
  isBusy: boolean;
  live: Microphone | null;
  /** Why a recording did not start, or ended by itself. */
  error: unknown;
}

export function useRecorder(session: EditSession): Recorder {
  const { recording } = useSlot(session.state);
  const [microphone, setMicrophone] = useState<Microphone | null>(null);
  const [interruption, setInterruption] = useState<Error | null>(null);
  const opening = useAction(async () => {
    if (session.state.get().recording) return;
    setInterruption(null);
    const opened = await openMicrophone((why) => setInterruption(new Error(INTERRUPTIONS[why])));
    setMicrophone(opened);
    session.record(opened);
  });
  return {
    start: opening.run,
    isAsking: opening.isBusy,
    isBusy: opening.isBusy || recording !== null,
    live: recording?.isLive ? microphone : null,
    error: opening.error ?? interruption,
  };
}
