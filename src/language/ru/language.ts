import { stemmer } from '@orama/stemmers/russian';
import { stopwords } from '@orama/stopwords/russian';
import { withDates } from '../dates/glossed-dates.ts';
import { stemmedLanguage } from '../stemmed.ts';
import { DATE_WORDS } from './dates.ts';

export const language = withDates(
  stemmedLanguage('ru', { stemmer, stopwords, butNot: 'человек жизнь' }),
  DATE_WORDS,
);
