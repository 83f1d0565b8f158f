import { stemmer } from '@orama/stemmers/hungarian';
import { stopwords } from '@orama/stopwords/hungarian';
import { stemmedLanguage } from '../stemmed.ts';

export const language = stemmedLanguage('hu', { stemmer, stopwords, joinsWords: true });
