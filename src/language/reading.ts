import type { Axis } from '../diary/encoding.ts';
import type { Fact } from '../diary/facts.ts';
import type { Hemisphere } from '../diary/settings.ts';
import type { DayRange, WallClock } from '../diary/when.ts';
import type { Language } from './language.ts';
import type { NameBook } from './names/name-book.ts';

/** One thing understood in a query. Passing its id in `dismissed` reads the query without it. */
export interface Chip {
  /** Made from the words that it stands for, so it survives typing elsewhere in the query. */
  id: string;
  kind: 'when' | 'where' | 'who' | 'order' | 'phrase' | 'without' | 'tag' | 'spelling' | 'fact';
  /** Gives the chip its colour. */
  axis: Axis | null;
  label: string;
}

/** One reading of a date phrase. "Last summer", said in September, has a likelier and a less likely one. */
export interface WeightedRange extends DayRange {
  /** Closeness inside the range: above 0, at most 1. */
  weight: number;
}

/** When the memory is said to have happened. Score it with `closenessTo`. */
export interface WhenReading {
  label: string;
  /** Empty when only a weekday or a time of day was given. */
  ranges: WeightedRange[];
  /** 0 for Sunday. Empty for any day. */
  weekdays: number[];
  /** Minutes after midnight. `to` passes 1440 for a stretch that runs into the next day. */
  minutes: { from: number; to: number } | null;
  /** True for "the day after we moved": days counted from an entry are not misremembered, so they fade fast. */
  isWorkedOut?: boolean;
  /** As typed, the numbers that may be no date at all: "1.5.13". A memory that has one matches too. */
  figures?: string[];
}

/** What a question wants to know, beyond the entries themselves. */
export type Asked = 'when' | 'where' | 'who' | 'how-long-ago' | 'how-often' | 'how-much' | 'why' | 'what';

/** A person or a place in a query. An entry needs only one of its `names`: "Sarah" may be either Sarah. */
export interface Named {
  axis: 'person' | 'place';
  /** As typed. */
  label: string;
  names: string[];
}

export interface QueryReading {
  /** ISO 639. Null where the words do not show it, as in a name or a word that two languages share. */
  language: string | null;
  /** The query for the encoder: spelling corrected, facts filled in, operators removed. */
  text: string;
  /** `text` without its date, order and question phrases. Empty for a query that is only a date. */
  topic: string;
  /** `text` without its date and order phrases, for a reader. A question stays a question. */
  claim: string;
  chips: Chip[];
  when: WhenReading | null;
  /** As `NameBook.resolve` gives them. "Sarah" brings every Sarah, so a memory need not have them all. */
  people: string[];
  places: string[];
  named: Named[];
  order: 'first' | 'last' | null;
  asked: Asked | null;
  phrases: string[];
  excluded: string[];
  tags: string[];
  /** Phrases of the topic that mean one thing, such as "brother" and "Tom". A memory needs only one of a group. */
  alternatives: string[][];
  /** Words of the topic that the diary never uses. */
  unknownWords: string[];
}

/** One of a diary's languages, and how many memories are in it. */
export interface DiaryLanguage {
  language: Language;
  memories: number;
}

export interface QueryContext {
  /** The usual one, until the query has shown its own. */
  language: Language;
  /** The commonest first. */
  languages: readonly DiaryLanguage[];
  now: WallClock;
  hemisphere: Hemisphere;
  /** The diary's first and last day, over which "in May" or "at Christmas" recurs. Null if nothing is dated. */
  span: DayRange | null;
  names: NameBook;
  facts: readonly Fact[];
  dismissed: readonly string[];
  /** How many memories use a word, in any inflection: of those in one language, or of all. */
  countWord(word: string, language?: Language): number;
  /** Whether that count is above 0, found out more quickly. */
  hasWord(word: string, language?: Language): boolean;
  /** Whether a word that the diary lacks is two that it has or, if unfinished, the start of one. */
  hasStandIn(word: string, isUnfinished: boolean): boolean;
  /** When the memories that match a text well happened: the best first, with weight 1. */
  findEvents(text: string): Promise<{ when: WallClock; weight: number }[]>;
}
