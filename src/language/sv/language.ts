import { stemmer } from '@orama/stemmers/swedish';
import { stopwords } from '@orama/stopwords/swedish';
import { stemmedLanguage } from '../stemmed.ts';

export const language = stemmedLanguage('sv', { stemmer, stopwords, joinsWords: true });
