import type { Span } from './memory.ts';

/** A query as a reader is given it, without its dates: those are checked by rule. */
export interface Claim {
  text: string;
  /** An `occasion` question asks when or how often a thing happened. A `words` question wants a span. */
  kind: 'description' | 'occasion' | 'words';
}

export interface ReaderPassage {
  text: string;
  /** What the encoder saw at indexing: for each kept token, its word in `text` and its state's signs. */
  cache: { words: Span[]; bits: Uint8Array } | null;
}

export interface PassageReading {
  /** The log-odds, in the model's own scale, that the passage bears the claim out. */
  support: number;
  /** The likeliest answer in the passage's text, and its lead over there being none. */
  answer: (Span & { margin: number }) | null;
}

/** What is known of one reading; `search/check/cues.ts` says what each is. */
export const CUES = [
  'support',
  'margin',
  'second',
  'likeness',
  'weakest',
  'behind',
  'unreal',
  'another',
  'apart',
  'stranger',
] as const;
export type Cues = Record<(typeof CUES)[number], number>;

/** A logistic fit over the cues, with the log-odds from which a match is good and from which it is stated as fact. */
export interface Judgement {
  weights: Cues;
  bias: number;
  good: number;
  sure: number;
}

export interface ReaderCalibration {
  /** How many entries are read for a query, and at most for a count or a first or last time. */
  entries: number;
  occasions: number;
  /** Characters read on either side of a passage. With 0, the passage is read just as it was embedded. */
  reach: number;
  /** For descriptions and for questions about occasions. */
  event: Judgement;
  words: Judgement;
}

/** Reads one passage against a query. It picks out the writer's words and never makes any of its own. */
export interface Reader {
  readonly modelId: string;
  readonly calibration: ReaderCalibration;
  read(claim: Claim, passage: ReaderPassage): Promise<PassageReading>;
}
