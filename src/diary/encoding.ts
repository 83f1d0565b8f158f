import type { Span } from './memory.ts';

/** The branches, in the order of the model's outputs. The app calls them When, Where, Who and What. */
export const AXES = ['time', 'place', 'person', 'event'] as const;
export type Axis = (typeof AXES)[number];

/** The frozen vector, then one for each axis. */
export const VECTOR_COUNT = 1 + AXES.length;

/** A word piece and where it lies in the text given. Special tokens and the model's prefix are left out. */
export interface Token extends Span {
  id: number;
}

export interface PassageEncoding {
  /** `VECTOR_COUNT` unit vectors, end to end. */
  vectors: Float32Array;
  tokens: Token[];
  /** For each token, bit `d % 8` of byte `d >> 3` is set where its state is above the mean in dimension `d`. */
  tokenBits: Uint8Array;
}

export interface QueryEncoding {
  vectors: Float32Array;
  /** A weight for each axis; they sum to 1. */
  gate: Float32Array;
  tokens: Token[];
  /** A vector for each token: its state less the mean token state, scaled to unit length. */
  tokenStates: Float32Array;
}

export type Spread = Record<'mean' | 'deviation', number>;

/** What one encoder's cosines mean. Each model has a scale of its own. */
export interface Calibration {
  /** Between a query and an unrelated passage, the same for its NEAR residual, and between two passages. */
  unrelated: Record<'query' | 'residual' | 'passage', Spread>;
  /** A word's best match in an unrelated text and in one that has it; above `most`, only the wording is alike. */
  tokens: Record<'unrelated' | 'sameWord' | 'most', number>;
}

/** The packs that embed. The index keeps each one's vectors apart. */
export const EMBEDDING_PACKS = ['text', 'languages'] as const;
export type EmbeddingPack = (typeof EMBEDDING_PACKS)[number];

export function byPack<T>(make: (pack: EmbeddingPack) => T): Record<EmbeddingPack, T> {
  return { text: make('text'), languages: make('languages') };
}

/** Text to vectors. Texts are given without the model's `query: ` or `passage: ` prefix. */
export interface Encoder {
  /** Changes whenever the vectors would. It has the form `BASE-axis-ADAPTER`. */
  readonly modelId: string;
  /** `text` unless it says otherwise. */
  readonly pack?: EmbeddingPack;
  readonly calibration: Calibration;
  /** How many passages to give in one request. */
  readonly batchSize: number;
  /** How many requests to have under way at once, if more than one. */
  readonly lanes?: number;
  encodePassages(texts: string[]): Promise<PassageEncoding[]>;
  encodeQuery(text: string): Promise<QueryEncoding>;
}

export function packOf({ pack = 'text' }: Pick<Encoder, 'pack'>): EmbeddingPack {
  return pack;
}

/** The part of a model's id that a new adapter leaves as it is. */
export function baseOf(modelId: string): string {
  return modelId.replace(/-axis-\w+$/, '');
}
