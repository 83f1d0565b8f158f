import { stemmer } from '@orama/stemmers/bulgarian';
import { stopwords } from '@orama/stopwords/bulgarian';
import { stemmedLanguage } from '../stemmed.ts';

export const language = stemmedLanguage('bg', { stemmer, stopwords });
