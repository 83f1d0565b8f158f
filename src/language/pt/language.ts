import { stemmer } from '@orama/stemmers/portuguese';
import { stopwords } from '@orama/stopwords/portuguese';
import { stemmedLanguage } from '../stemmed.ts';

export const language = stemmedLanguage('pt', { stemmer, stopwords });
