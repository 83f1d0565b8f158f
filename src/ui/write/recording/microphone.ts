import { messageOf } from '../../../base/errors.ts';

/** About as much as a crash can lose. */
const SLICE_MS = 1000;
const BITS_PER_SECOND = 48_000;
/** A recording keeps the diary from locking, so a forgotten one must end. */
export const LONGEST_HOURS = 3;
const HOUR_MS = 3_600_000;

/** Each plays up to wherever it is cut. WebM comes last because, written so, it has no length and cannot be sought in. */
const FORMATS = [
  { mimeType: 'audio/ogg;codecs=opus', mediaType: 'audio/ogg', extension: 'ogg' },
  { mimeType: 'audio/mp4', mediaType: 'audio/mp4', extension: 'm4a' },
  { mimeType: 'audio/webm', mediaType: 'audio/webm', extension: 'weba' },
];

const MISSING = 'No microphone was found. Connect one, and try again.';
const BUSY = 'The microphone could not be started. Another program may be using it.';
const PROBLEMS: Record<string, string> = {
  NotAllowedError:
    'The microphone is not allowed here. Allow it for this site in your browser, and for the browser in your system’s privacy settings.',
  NotFoundError: MISSING,
  OverconstrainedError: MISSING,
  NotReadableError: BUSY,
  AbortError: BUSY,
};

export type Interruption = 'lost' | 'too-long';

/** A microphone that is on. It is good for one recording. */
export interface Microphone {
  mediaType: string;
  extension: string;
  stream: MediaStream;
  /** Hands over the sound in slices. Resolves after the last one, with the microphone off. */
  record: (onSlice: (sound: Blob) => void) => Promise<void>;
  stop: () => void;
}

/** Rejects with a message fit to show. `onInterrupted` hears why a recording ended without `stop`. */
export async function openMicrophone(onInterrupted: (why: Interruption) => void): Promise<Microphone> {
  const format = FORMATS.find(({ mimeType }) => globalThis.MediaRecorder?.isTypeSupported(mimeType));
  if (!format || !navigator.mediaDevices) {
    throw new Error('This browser cannot record sound. You can add a recording from another app as a file.');
  }
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true }).catch((error: unknown) => {
    const problem = error instanceof Error ? PROBLEMS[error.name] : undefined;
    throw new Error(problem ?? `The microphone could not be started: ${messageOf(error)}`);
  });
  let recorder: MediaRecorder | undefined;
  let isStopped = false;

  function stop(): void {
    isStopped = true;
    if (recorder?.state === 'recording') recorder.stop();
    for (const track of stream.getTracks()) track.stop();
  }

  function interrupt(why: Interruption): void {
    if (!isStopped) onInterrupted(why);
    stop();
  }

  async function record(onSlice: (sound: Blob) => void): Promise<void> {
    const limit = setTimeout(interrupt, LONGEST_HOURS * HOUR_MS, 'too-long');
    try {
      recorder = new MediaRecorder(stream, {
        mimeType: format?.mimeType,
        audioBitsPerSecond: BITS_PER_SECOND,
      });
      recorder.addEventListener('dataavailable', ({ data }) => {
        onSlice(data);
        // Speaking is using the diary, as listening is: see `whenIdle`.
        dispatchEvent(new Event('timeupdate'));
      });
      const ended = new Promise((resolve) => recorder?.addEventListener('stop', resolve));
      recorder.start(SLICE_MS);
      await ended;
    } finally {
      clearTimeout(limit);
      interrupt('lost');
    }
  }

  return { mediaType: format.mediaType, extension: format.extension, stream, record, stop };
}
