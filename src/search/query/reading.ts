import type { Axis } from '../../memory/encoding.ts';

/** One thing understood in a query. Passing its id in `dismissed` reads the query without it. */
export interface Chip {
  id: string;
  kind: 'when' | 'where' | 'who' | 'order' | 'phrase' | 'without' | 'tag' | 'spelling' | 'fact';
  /** Gives the chip its colour. */
  axis: Axis | null;
  label: string;
}

export interface QueryReading {
  /** The query for the encoder: spelling corrected, facts filled in, operators removed. */
  text: string;
  /** `text` without its date, order and question phrases. */
  topic: string;
  chips: Chip[];
  people: string[];
  places: string[];
  order: 'first' | 'last' | null;
  phrases: string[];
  excluded: string[];
  tags: string[];
}
