import type { Filters } from '../diary/catalogue.ts';
import type { Axis } from '../diary/encoding.ts';
import type { Knowledge } from '../diary/facts.ts';
import type { IndexStorage } from '../diary/index-storage.ts';
import type { Memory, Span } from '../diary/memory.ts';
import type { Hemisphere } from '../diary/settings.ts';
import type { WallClock } from '../diary/when.ts';
import type { Language } from '../language/language.ts';
import type { QueryReading } from '../language/reading.ts';
import type { Answer } from './answers/types.ts';

export const SIGNALS = ['axis', 'tokens', 'near', 'keywords', 'dates', 'neighbours'] as const;
export type Signal = (typeof SIGNALS)[number];

export interface SearchRequest {
  text: string;
  now: WallClock;
  hemisphere: Hemisphere;
  limit: number;
  filters?: Filters;
  /** Ids of chips that the user removed. */
  dismissed?: string[];
  sort?: 'best' | 'newest' | 'oldest';
  without?: Signal[];
  /** Reads this one query with other knowledge than the index's, to show what a fact would change. */
  knowledge?: Knowledge;
}

export interface Mark extends Span {
  kind: 'word' | 'meaning';
  axis: Axis;
}

export interface Reason {
  axis: Axis;
  label: string;
}

export interface Hit {
  memory: Memory;
  /** The best passage and the evidence in it, as offsets into `memory.text`. */
  passage: Span;
  marks: Mark[];
  reasons: Reason[];
  score: number;
  /** What each signal added to the score. */
  shares: { signal: string; label: string; value: number }[];
  /** The share of the query, by rarity, whose very words the memory has. */
  coverage: number;
  /** False for an entry that is only the nearest there is. */
  isGood: boolean;
}

export interface SearchResponse {
  reading: QueryReading;
  hits: Hit[];
  /** Every good match, beyond `limit` too: for the histogram, the calendar and exports. */
  matches: Pick<Memory, 'id' | 'when'>[];
  /** False when nothing matches well. */
  confident: boolean;
  /** Null unless the query is a question and its evidence is strong. */
  answer: Answer | null;
  /** Null when the search ran on keywords alone. */
  gate: Record<Axis, number> | null;
}

export interface IndexPorts {
  language: Language;
  storage: IndexStorage;
  /** Missing ids are left out. */
  loadMemories(ids: string[]): Promise<Memory[]>;
  /** A keyed hash, as hexadecimal, that is safe to store in the clear. */
  digest: (text: string) => Promise<string>;
}

export interface IndexProgress {
  memories: number;
  passages: number;
  embedded: number;
}
