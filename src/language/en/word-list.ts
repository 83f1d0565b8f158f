import { commonWords } from './names/lexicon.ts';

export interface English {
  has(word: string): boolean;
  /** Commonest first. */
  startingWith(letter: string): string[];
}

/** People leave the apostrophe out when they search. */
const CONTRACTIONS =
  `didnt doesnt dont couldnt wouldnt shouldnt wasnt werent isnt arent hadnt hasnt havent theyre
  theyd theyve youre youve weve thats whats wheres whens whos`.split(/\s+/);

async function load(): Promise<English> {
  const { RARER_WORDS } = await import('./rarer-words.ts');
  const words = [...commonWords(), ...RARER_WORDS, ...CONTRACTIONS];
  const set = new Set(words);
  return {
    has: (word) => set.has(word),
    startingWith: (letter) => words.filter((word) => word[0] === letter),
  };
}

let english: Promise<English> | undefined;

/** About 80,000 words, fetched the first time that a query has a word which the diary lacks. */
export function loadEnglish(): Promise<English> {
  english ??= load().catch((error: unknown) => {
    english = undefined;
    throw error;
  });
  return english;
}
