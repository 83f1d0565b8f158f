import { stemmer } from '@orama/stemmers/german';
import { stopwords } from '@orama/stopwords/german';
import { withDates } from '../dates/glossed-dates.ts';
import { stemmedLanguage } from '../stemmed.ts';
import { DATE_WORDS } from './dates.ts';

export const language = withDates(
  stemmedLanguage('de', { stemmer, stopwords, joinsWords: true }),
  DATE_WORDS,
);
