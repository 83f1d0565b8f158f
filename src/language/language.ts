import type { NameKind } from '../diary/facts.ts';
import type { Span } from '../diary/memory.ts';
import type { Prose } from '../diary/passages.ts';
import type { Hemisphere } from '../diary/settings.ts';
import type { DayRange, WallClock } from '../diary/when.ts';
import type { Claims } from './claims.ts';
import type { NameCandidate } from './names/mentions.ts';
import type { KnownName, NameBook } from './names/name-book.ts';
import type { QueryDraft, QueryWord } from './query-draft.ts';
import type { Asked, QueryContext, QueryReading, WhenReading } from './reading.ts';
import type { Relations } from './relations.ts';

/** All that reading a diary and its queries needs to know of one language. Words are given folded. */
export interface Language extends Prose {
  /** ISO 639. */
  code: string;
  /** Whether a word is a sign of this language: one of its commonest, or of its dates. */
  knows: (word: string) => boolean;
  /** Whether it writes any compound as one word, as German does. */
  joinsWords: boolean;
  /** What a word has in common with its inflections, folded. The word may keep its accents. */
  stemOf: (word: string) => string;
  /** Whether a word is too common to say what a text is about. */
  isStopWord: (word: string) => boolean;
  /** The other days that a text written at `when` speaks of. */
  mentionedDates: (text: string, when: WallClock | null, hemisphere?: Hemisphere) => DateMention[];
  /** When things began that a text says have lasted a while. */
  mentionedBeginnings: (text: string, when: WallClock | null) => DateMention[];
  /** Finds a query's date phrases, offers a chip for each, and joins those that the user has kept. */
  readWhen: (draft: QueryDraft, context: QueryContext) => Promise<WhenReading | null>;
  /** Says what a question asks for, and takes its scaffolding out of the topic. */
  readQuestion: (draft: QueryDraft) => Asked | null;
  readOrder: (draft: QueryDraft, asked: Asked | null) => QueryReading['order'];
  /** A topic without its words for "first" and "last". */
  withoutOrder: (topic: string) => string;
  /** Without it, no spelling is corrected. */
  spelling: Spelling | null;
  names: NameClues;
  /** Without it, nothing is proposed or asked about who is who. */
  relations: Relations | null;
  /** Without it, no entry is read and no question is answered. */
  claims: Claims | null;
}

export interface DateMention extends Span, DayRange {}

export interface Spelling {
  /** The query reader knows these whether or not the diary uses them. */
  calendarWords: string[];
  /** Whether a word is surely no slip, as far as can be told without the word list. */
  isFamiliar: (word: string) => boolean;
  /** Commonest first. */
  loadWords: () => Promise<ReadonlySet<string>>;
}

/** Words are given as a `nameKey`. */
export interface NameClues {
  /** Every stretch of a text that could be a name, judged from its own sentence alone. */
  scan: (text: string) => NameCandidate[];
  isCommonWord: (key: string) => boolean;
  isGivenName: (key: string) => boolean;
  isCountry: (key: string) => boolean;
  isWorldPlace: (key: string) => boolean;
  isNicknameOf: (short: string, full: string) => boolean;
  /** Whether a word of a name does not tell it from others: "of", "Dr", "Park". */
  isGeneric: (key: string, kind: NameKind) => boolean;
  titles: ReadonlySet<string>;
  months: ReadonlySet<string>;
  /** What people call their parents and grandparents. */
  familyWords: ReadonlySet<string>;
  /** Words that carry no subject of their own. */
  grammarWords: ReadonlySet<string>;
  /** Whether the query's word at `at`, which the diary knows as a name, is meant as one. */
  isMeantAsName: (words: QueryWord[], at: number, known: KnownName[], context: QueryContext) => boolean;
  /** Whom the diary calls by another word for the relative at `at`. */
  familyCalled: (words: QueryWord[], at: number, names: NameBook) => KnownName[];
  /** Whether the word before a relation makes it someone else's. */
  belongsToAnother: (previous: QueryWord | undefined) => boolean;
}
