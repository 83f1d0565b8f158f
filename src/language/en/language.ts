import type { Language } from '../language.ts';
import { claims } from './claims.ts';
import { mentionedBeginnings, mentionedDates } from './dates/mentioned-dates.ts';
import { readWhen } from './dates/read-when.ts';
import { nameClues } from './names/name-clues.ts';
import { readOrder, readQuestion } from './read-question.ts';
import { relations } from './relations.ts';
import { spelling } from './spelling.ts';
import { stemOf } from './stems.ts';
import { STOP_WORDS } from './stop-words.ts';

export const language: Language = {
  code: 'en',
  knows: (word) => STOP_WORDS.has(word) || spelling.isFamiliar(word),
  sentenceEnd: /(?<!\b(?:Mrs?|Ms|Dr|St|Prof|[A-Z]))[.!?…]{1,9}["'’”)\]*_]{0,9}\s+|[。！？]+\s*|\n\s*/g,
  joinsWords: false,
  stemOf,
  isStopWord: (word) => STOP_WORDS.has(word),
  mentionedDates,
  mentionedBeginnings,
  readWhen,
  readQuestion,
  readOrder,
  withoutOrder: (topic) => topic.replace(/\b(?:first|last|final|ever|very)\b/gi, ''),
  spelling,
  names: nameClues,
  claims,
  relations,
};
