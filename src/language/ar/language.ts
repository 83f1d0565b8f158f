import { stemmer } from '@orama/stemmers/arabic';
import { stopwords } from '@orama/stopwords/arabic';
import { stemmedLanguage } from '../stemmed.ts';

export const language = stemmedLanguage('ar', { stemmer, stopwords });
