import { stemmer } from '@orama/stemmers/dutch';
import { stopwords } from '@orama/stopwords/dutch';
import { stemmedLanguage } from '../stemmed.ts';

export const language = stemmedLanguage('nl', { stemmer, stopwords, joinsWords: true });
