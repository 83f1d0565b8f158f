export const SAMPLE_RATE = 16_000;
/** Whisper hears this much at a time. */
export const WINDOW_SECONDS = 30;

/** Some words, and when they were said, in seconds. */
export interface Phrase {
  start: number;
  end: number;
  text: string;
}

/** What was said in one window of sound. Times count from its start. */
export interface Hearing {
  phrases: Phrase[];
  /** A code such as `en`, or null if nothing was said. */
  language: string | null;
  /** Where the next window should start, which is before any words that this one cut off. */
  heardSeconds: number;
}

export interface Listener {
  readonly modelId: string;
  /** Mono samples, at most a window of them. Fewer are taken for the end of the recording. */
  hear(samples: Float32Array, languageSoFar: string | null): Promise<Hearing>;
  /** Hears a sentence of its own, so that it can be timed. */
  rehearse(): Promise<Hearing>;
}
