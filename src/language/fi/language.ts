import { stemmer } from '@orama/stemmers/finnish';
import { stopwords } from '@orama/stopwords/finnish';
import { stemmedLanguage } from '../stemmed.ts';

export const language = stemmedLanguage('fi', { stemmer, stopwords, joinsWords: true });
