import { stemmer } from '@orama/stemmers/greek';
import { stopwords } from '@orama/stopwords/greek';
import { stemmedLanguage } from '../stemmed.ts';

export const language = stemmedLanguage('el', { stemmer, stopwords });
