import { stemmer } from '@orama/stemmers/norwegian';
import { stopwords } from '@orama/stopwords/norwegian';
import { stemmedLanguage } from '../stemmed.ts';

export const language = stemmedLanguage('no', { stemmer, stopwords, joinsWords: true });
