import type { Fact } from '../diary/facts.ts';
import type { Span } from '../diary/memory.ts';

/** Something that one sentence says outright. */
export interface StatedRelation {
  fact: Extract<Fact, { means: string }>;
  /** True for "my old boss": it was so, and is no longer. */
  isFormer: boolean;
}

export const CONTEXT_CHARS = 70;

/** The text on either side of a name. */
export interface Context {
  before: string;
  after: string;
}

/** A person's name in its context, and the person named just before them. */
export interface NamedPerson extends Context {
  name: string;
  previous: string | undefined;
  /** Who says it in a chat; null in a diary. */
  speaker: string | null;
}

/** Kinds of entry that say what the people in them are to the writer. */
export type Setting = 'colleague' | 'dentist' | 'doctor' | 'therapist';

/** How a language says who is who. */
export interface Relations {
  claimIn: (person: NamedPerson) => StatedRelation | null;
  /** The context of a name, if it would make a claim should the name turn out to be a person's. */
  claimingContext: (text: string, name: Span & { name: string }) => Context | null;
  settingsOf: (text: string) => Setting[];
  /** What stands between two names of a list. */
  listGap: RegExp;
  /** "My sister" or "Owen's boss" in a query, and the opening of those that are the writer's own. */
  relation: RegExp;
  ownRelation: RegExp;
  /** A word that stands for some years: "university". */
  stageOfLife: RegExp;
  /** Whether a relation can rightly name several people: "my friend", "my sisters". */
  takesSeveral: (phrase: string) => boolean;
  /** Whether nobody can be both: "my brother" and "my father". */
  areRivals: (phrase: string, other: string) => boolean;
}
