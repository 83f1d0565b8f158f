import { stopwords } from '@orama/stopwords/japanese';
import { stemmedLanguage } from '../stemmed.ts';

export const language = stemmedLanguage('ja', { stopwords });
