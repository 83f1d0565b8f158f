import { stemmer } from '@orama/stemmers/dutch';
import { stopwords } from '@orama/stopwords/dutch';
import { withDates } from '../dates/glossed-dates.ts';
import { stemmedLanguage } from '../stemmed.ts';
import { DATE_WORDS } from './dates.ts';

export const language = withDates(
  stemmedLanguage('nl', { stemmer, stopwords, joinsWords: true }),
  DATE_WORDS,
);
