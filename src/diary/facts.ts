import type { WallClock } from './when.ts';

/** Something that only the writer knows: "my brother" means a name, "university" means some years. */
export type Fact =
  | { kind: 'alias' | 'relation'; phrase: string; means: string }
  | { kind: 'period'; phrase: string; from: WallClock; to: WallClock };

export type NameKind = 'person' | 'place';

/** The user's correction to a name found in the diary. Renaming to an existing name merges the two. */
export interface NameEdit {
  kind: NameKind;
  name: string;
  /** Null marks it as not a name. */
  renamedTo: string | null;
}

/** All that the user has approved. It changes how queries and names are read, never what is indexed. */
export interface Knowledge {
  facts: Fact[];
  nameEdits: NameEdit[];
  /** The `factKey` of each rejected proposal that two names are one. */
  keptApart?: string[];
}
