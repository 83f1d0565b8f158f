import { stopwords } from '@orama/stopwords/mandarin';
import { withDates } from '../dates/glossed-dates.ts';
import { stemmedLanguage } from '../stemmed.ts';
import { DATE_WORDS } from './dates.ts';

export const language = withDates(stemmedLanguage('zh', { stopwords }), DATE_WORDS);
