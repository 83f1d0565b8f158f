import { stemmer } from '@orama/stemmers/french';
import { stopwords } from '@orama/stopwords/french';
import { withDates } from '../dates/glossed-dates.ts';
import { stemmedLanguage } from '../stemmed.ts';
import { DATE_WORDS } from './dates.ts';

export const language = withDates(
  stemmedLanguage('fr', { stemmer, stopwords, butNot: 'été étés' }),
  DATE_WORDS,
);
