import type { Span } from './memory.ts';

/** The branches, in the order of the model's outputs. The app calls them When, Where, Who and What. */
export const AXES = ['time', 'place', 'person', 'event'] as const;
export type Axis = (typeof AXES)[number];

export const DIMENSIONS = 384;
/** The frozen vector, then one for each axis. */
export const VECTOR_COUNT = 1 + AXES.length;
export const TOKEN_BYTES = DIMENSIONS / 8;

/** A word piece and where it lies in the text given. Special tokens and the model's prefix are left out. */
export interface Token extends Span {
  id: number;
}

export interface PassageEncoding {
  /** `VECTOR_COUNT` unit vectors, end to end. */
  vectors: Float32Array;
  tokens: Token[];
  /**
   * `TOKEN_BYTES` for each token. Bit `d % 8` of byte `d >> 3` is set where the token's state is above the
   * mean token state in dimension `d`.
   */
  tokenBits: Uint8Array;
}

export interface QueryEncoding {
  vectors: Float32Array;
  /** A weight for each axis; they sum to 1. */
  gate: Float32Array;
  tokens: Token[];
  /** `DIMENSIONS` for each token: its state less the mean token state, scaled to unit length. */
  tokenStates: Float32Array;
}

/** Text to vectors. Texts are given without the model's `query: ` or `passage: ` prefix. */
export interface Encoder {
  /** Changes whenever the vectors would. */
  readonly modelId: string;
  /** How many passages to give at once so that a waiting query sits out one run at most. */
  readonly batchSize: number;
  encodePassages(texts: string[]): Promise<PassageEncoding[]>;
  encodeQuery(text: string): Promise<QueryEncoding>;
}
