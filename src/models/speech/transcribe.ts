import { round } from 'es-toolkit';
import { type Listener, type Phrase, SAMPLE_RATE, WINDOW_SECONDS } from './hearing.ts';

const WINDOW_SAMPLES = WINDOW_SECONDS * SAMPLE_RATE;
const FRAME_SAMPLES = SAMPLE_RATE / 10;
/** A frame stands out if it has this many times the power of the window's quietest tenth: 4 dB. */
const LEAST_RISE = 2.5;
/** 70 dB below full scale. */
const LEAST_POWER = 1e-7;
/** A word begins softly, so this much is kept before the first frame that stands out. */
const LEAD_SAMPLES = 3 * FRAME_SAMPLES;
/** A sound this short between a phrase's end and a pause belongs to the phrase. */
const STUB = { frames: 6, pauseFrames: 10 };

/** Where a transcript stands. It can be taken up again from there. */
export interface Headway {
  seconds: number;
  language: string | null;
}

/** For each frame, whether it stands out from silence or a steady noise. */
function soundsIn(samples: Float32Array): boolean[] {
  const powers = Float32Array.from({ length: Math.floor(samples.length / FRAME_SAMPLES) }, (_, frame) => {
    let energy = 0;
    for (let at = frame * FRAME_SAMPLES; at < (frame + 1) * FRAME_SAMPLES; at++)
      energy += (samples[at] as number) ** 2;
    return energy / FRAME_SAMPLES;
  });
  const floor = powers.toSorted()[Math.floor(powers.length / 10)] ?? 0;
  return Array.from(powers, (power) => power > Math.max(LEAST_POWER, LEAST_RISE * floor));
}

/** Whisper's times are rough. Heard alone, the end of a word that they cut off would become another word. */
function pastLastWord(sounds: boolean[], sample: number): number {
  const frame = Math.floor(sample / FRAME_SAMPLES) + STUB.frames;
  const pause = sounds.slice(frame, frame + STUB.pauseFrames);
  return pause.includes(true) ? sample : frame * FRAME_SAMPLES;
}

/** Slides one window along some sound, which begins at `from`. The model is spared whatever is a lull. */
export async function* transcribe(
  sound: AsyncIterator<Float32Array>,
  from: Headway,
  hear: Listener['hear'],
): AsyncGenerator<Headway & { phrases: Phrase[] }> {
  const window = new Float32Array(WINDOW_SAMPLES);
  let waiting: Float32Array = new Float32Array();
  let filled = 0;
  let { seconds, language } = from;

  async function fill(): Promise<void> {
    while (filled < WINDOW_SAMPLES) {
      if (waiting.length === 0) {
        const next = await sound.next();
        if (next.done) return;
        waiting = next.value;
      }
      const taken = waiting.subarray(0, WINDOW_SAMPLES - filled);
      window.set(taken, filled);
      filled += taken.length;
      waiting = waiting.subarray(taken.length);
    }
  }

  for (await fill(); filled > 0; await fill()) {
    const sounds = soundsIn(window.subarray(0, filled));
    const lull = sounds.includes(true) ? sounds.indexOf(true) * FRAME_SAMPLES : filled;
    let passed = lull === filled && filled < WINDOW_SAMPLES ? filled : lull - LEAD_SAMPLES;
    let phrases: Phrase[] = [];
    if (lull < filled && passed < LEAD_SAMPLES) {
      const heard = await hear(window.slice(0, filled), language);
      const timeOf = (offset: number): number => round(seconds + offset, 2);
      phrases = heard.phrases.map(({ start, end, text }) => ({
        start: timeOf(start),
        end: timeOf(end),
        text,
      }));
      language = heard.language ?? language;
      passed = Math.round(heard.heardSeconds * SAMPLE_RATE);
      passed = Math.min(filled, phrases.length > 0 ? pastLastWord(sounds, passed) : passed);
    }
    window.copyWithin(0, passed, filled);
    filled -= passed;
    seconds += passed / SAMPLE_RATE;
    yield { phrases, seconds, language };
  }
}
