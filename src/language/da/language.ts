import { stemmer } from '@orama/stemmers/danish';
import { stopwords } from '@orama/stopwords/danish';
import { stemmedLanguage } from '../stemmed.ts';

export const language = stemmedLanguage('da', { stemmer, stopwords, joinsWords: true });
