import { stemmer } from '@orama/stemmers/german';
import { stopwords } from '@orama/stopwords/german';
import { stemmedLanguage } from '../stemmed.ts';

export const language = stemmedLanguage('de', { stemmer, stopwords, joinsWords: true });
