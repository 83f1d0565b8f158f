import { holdLock, oneAtATime, type Release } from '../../../base/locks.ts';
import { type Attachment, type Memory, randomId } from '../../../diary/memory.ts';
import { localWallClock } from '../../../diary/when.ts';
import type { EngineApi } from '../../../engine/contract.ts';
import type { RecordingState } from '../edit-state.ts';
import type { Microphone } from './microphone.ts';
import { takeLock } from './take-lock.ts';

/** One recording, from the microphone to the entry. Its failures go to `onState`, and none of these rejects. */
export interface Take {
  stop: () => void;
  /** Stores the sound that is waiting. After `stop` that is all of it, and the recording then joins the entry. */
  store: () => Promise<void>;
  /** Drops the sound that is waiting, and lets what is stored join the entry. */
  cutShort: () => Promise<void>;
  /** Stops, and leaves what is stored to be rescued. */
  abandon: () => void;
}

interface Editor {
  entry: () => Memory;
  onState: (state: RecordingState | null) => void;
  /** Takes the finished file in place of the state. Resolves with whether the entry was saved with it. */
  onEnd: (attachment: Attachment) => Promise<boolean>;
}

export function startTake(microphone: Microphone, diary: EngineApi['memories'], editor: Editor): Take {
  const time = localWallClock().replace('T', ' ').replace(':', '.');
  const { mediaType, extension } = microphone;
  let file: Attachment = { id: randomId(), name: `Recording ${time}.${extension}`, mediaType, size: 0 };
  const waiting: Blob[] = [];
  const inTurn = oneAtATime();
  const held: Promise<Release> = holdLock(takeLock(file.id), 'exclusive');
  let state: RecordingState = { isLive: true, error: null };
  let [isComplete, isOver] = [false, false];

  function report(fields: Partial<RecordingState>): void {
    state = { ...state, ...fields };
    if (!isOver) editor.onState(state);
  }

  async function storeWaiting(): Promise<void> {
    await held;
    while (waiting.length > 0) {
      const { id, when, journal } = editor.entry();
      const count = waiting.length;
      file = await diary.extendRecording(file, new Blob(waiting), { id, when, journal });
      waiting.splice(0, count);
    }
    if (state.error !== null) report({ error: null });
  }

  async function finish(): Promise<void> {
    isOver = true;
    if (file.size === 0) editor.onState(null);
    // If the note stays, the rescue finds the file in its entry and only removes the note.
    else if (await editor.onEnd(file)) await diary.finishRecording(file.id).catch(() => undefined);
    (await held)();
  }

  async function advance(): Promise<void> {
    if (isOver) return;
    try {
      await storeWaiting();
      if (isComplete && waiting.length === 0 && !isOver) await finish();
    } catch (error) {
      report({ error });
    }
  }

  report({});
  const ended = microphone
    .record((sound) => {
      if (sound.size > 0) waiting.push(sound);
      void inTurn(advance);
    })
    // The microphone has told the writer, and the sound so far is kept as for any other end.
    .catch(() => undefined)
    .then(() => {
      isComplete = true;
      report({ isLive: false });
      void inTurn(advance);
    });

  function stop(): void {
    microphone.stop();
    report({ isLive: false });
  }

  return {
    stop,
    async store() {
      if (!state.isLive) await ended;
      await inTurn(advance);
    },
    cutShort: () =>
      inTurn(() => {
        waiting.length = 0;
        return advance();
      }),
    abandon() {
      isOver = true;
      stop();
      void inTurn(async () => (await held)());
    },
  };
}
