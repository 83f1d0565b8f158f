import { stemmer } from '@orama/stemmers/romanian';
import { stopwords } from '@orama/stopwords/romanian';
import { stemmedLanguage } from '../stemmed.ts';

export const language = stemmedLanguage('ro', { stemmer, stopwords });
