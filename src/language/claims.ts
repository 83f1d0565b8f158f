import type { Span } from '../diary/memory.ts';
import type { QueryReading } from './reading.ts';

/** What a question is after: something that happened, something planned, or when something began. */
export type Tense = 'past' | 'future' | 'beginning';

/** The rules that stand between what a reader says of a passage and what the app claims. */
export interface Claims {
  /** False for a text that is plainly in another language, which the readers were not made for. */
  canBeRead: (text: string) => boolean;
  /** Whether some words are the kind of thing that was asked for, and more than the question said already. */
  couldAnswer: (reading: QueryReading, answer: string, namesSomeone: boolean) => boolean;
  tenseOf: (claim: string) => Tense;
  /** Whether a claim has a word for "first" or "last". */
  saysOrder: (claim: string) => boolean;
  /** Whether a sentence tells of a plan, a failure or an anniversary, where the claim speaks of none. */
  isUnreal: (sentence: string, claim: string) => boolean;
  /** Whether the claim is about the writer, and the sentence, which names these people, only about someone else. */
  isAnothers: (sentence: string, people: Span[], claim: string) => boolean;
  /** Whether a sentence has a name only as someone else's relation: "their dad" is not Dad. */
  isAnothersRelation: (sentence: string, name: string) => boolean;
  /** "Where did we eat oysters" as "did we eat oysters". Null unless it asks where or with whom the writer did a thing. */
  happeningIn: (reading: QueryReading) => string | null;
  isVerbOfGoing: (word: string) => boolean;
  /** Whether the words of a sentence before a place's name take the writer there. */
  isArrival: (opening: string) => boolean;
}
