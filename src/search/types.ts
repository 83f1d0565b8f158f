import type { Annex, Searchable } from '../diary/annexes.ts';
import type { Filters } from '../diary/catalogue.ts';
import type { Axis } from '../diary/encoding.ts';
import type { Knowledge } from '../diary/facts.ts';
import type { IndexStorage } from '../diary/index-storage.ts';
import type { Memory, Span } from '../diary/memory.ts';
import type { Cues, Reader } from '../diary/reader.ts';
import type { Hemisphere } from '../diary/settings.ts';
import type { WallClock } from '../diary/when.ts';
import type { Language } from '../language/language.ts';
import type { QueryReading } from '../language/reading.ts';
import type { Answer } from './answers/types.ts';

export const SIGNALS = ['axis', 'tokens', 'near', 'keywords', 'dates', 'neighbours'] as const;
export type Signal = (typeof SIGNALS)[number];

/** How the results of one search are laid out. None of it changes what matches, or the answer. */
export interface View {
  limit: number;
  sort?: 'best' | 'newest' | 'oldest';
  period?: Required<Pick<Filters, 'from' | 'to'>> | null;
  /** Reads no row from disk, so the order may be rough. It counts only while the readers come `later`, or not at all. */
  isGlance?: boolean;
}

/** The readers that check the results, the most careful last. `later` shows the results and claims nothing yet. */
export type Readers = readonly Reader[] | 'later';

/** `needless` is for a query that claims nothing, such as a name. `unavailable`: no reader can read it. */
export type Checking = 'needless' | 'pending' | 'done' | 'unavailable';

export interface SearchRequest extends View {
  text: string;
  now: WallClock;
  hemisphere: Hemisphere;
  filters?: Filters;
  /** Ids of chips that the user removed. */
  dismissed?: string[];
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
  /** Where the best passage lies, if not in the memory's own text. */
  annex?: Annex;
  /** The best passage and the evidence in it, as offsets into the text of `annex`, or else of `memory`. */
  passage: Span;
  marks: Mark[];
  reasons: Reason[];
  score: number;
  /** What each signal added to the score. */
  shares: { signal: string; label: string; value: number }[];
  /** The same before weighting, by the name of the weight. The weights are fitted on these. */
  measures: Record<string, number>;
  /** What a reader made of it, if it was read. `isDecisive` if that was the most careful one. */
  read: { cues: Cues; odds: number; picked: string | null; isDecisive: boolean } | null;
  /** False for an entry that is only the nearest there is. */
  isGood: boolean;
}

/** How many entries have each part of a query that none matches whole. */
export interface PartialMatch {
  event: { label: string; count: number } | null;
  named: { label: string; count: number }[];
}

export interface SearchResponse {
  reading: QueryReading;
  hits: Hit[];
  /** Whether this is a glance that a full search may put in another order. */
  isRough: boolean;
  /** Every good match, beyond `limit` and `period` too: for the histogram, the calendar and exports. */
  matches: Pick<Memory, 'id' | 'when'>[];
  checking: Checking;
  /** False when nothing matches well, and while checking is pending. */
  confident: boolean;
  partial: PartialMatch | null;
  /** None unless the query is a question and its evidence is strong. Two where entries disagree. */
  answers: Answer[];
  /** Whether the multilingual pack found the best result. */
  isMultilingual: boolean;
  /** Null when the search ran on keywords alone. */
  gate: Record<Axis, number> | null;
}

export interface IndexPorts {
  language: Language;
  storage: IndexStorage;
  /** Missing ids are left out. */
  loadMemories(ids: string[]): Promise<Searchable[]>;
  /** Whether the diary has changes that the index has yet to be given. */
  isBehind?(): boolean;
  /** A keyed hash, as hexadecimal, that is safe to store in the clear. */
  digest: (text: string) => Promise<string>;
}

export interface IndexProgress {
  memories: number;
  passages: number;
  embedded: number;
}
