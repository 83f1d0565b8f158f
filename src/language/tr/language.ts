import { stemmer } from '@orama/stemmers/turkish';
import { stopwords } from '@orama/stopwords/turkish';
import { stemmedLanguage } from '../stemmed.ts';

export const language = stemmedLanguage('tr', { stemmer, stopwords });
