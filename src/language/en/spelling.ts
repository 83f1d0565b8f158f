import type { Spelling } from '../language.ts';
import { commonWords, isCommonWord, NEVER_NAMES } from './names/lexicon.ts';

const CALENDAR_WORDS =
  `january february march april june july august september october november december monday
  tuesday wednesday thursday friday saturday sunday christmas christmases easter halloween thanksgiving yesterday
  autumn summer winter spring`.split(/\s+/);

/** People leave the apostrophe out when they search. */
const CONTRACTIONS =
  `didnt doesnt dont couldnt wouldnt shouldnt wasnt werent isnt arent hadnt hasnt havent theyre
  theyd theyve youre youve weve thats whats wheres whens whos`.split(/\s+/);

let allWords: ReadonlySet<string> | undefined;

export const spelling: Spelling = {
  calendarWords: CALENDAR_WORDS,
  isFamiliar: (word) => isCommonWord(word) || NEVER_NAMES.has(word) || CALENDAR_WORDS.includes(word),
  // About 80,000, fetched the first time that a query has a word which the diary lacks.
  async loadWords() {
    const { RARER_WORDS } = await import('./rarer-words.ts');
    allWords ??= new Set([...commonWords(), ...RARER_WORDS, ...CONTRACTIONS]);
    return allWords;
  },
};
