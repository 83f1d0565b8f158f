import { stopwords } from '@orama/stopwords/japanese';
import { withDates } from '../dates/glossed-dates.ts';
import { stemmedLanguage } from '../stemmed.ts';
import { DATE_WORDS } from './dates.ts';

export const language = withDates(stemmedLanguage('ja', { stopwords }), DATE_WORDS);
