import { stopwords } from '@orama/stopwords/mandarin';
import { stemmedLanguage } from '../stemmed.ts';

export const language = stemmedLanguage('zh', { stopwords });
