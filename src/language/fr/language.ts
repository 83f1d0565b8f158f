import { stemmer } from '@orama/stemmers/french';
import { stopwords } from '@orama/stopwords/french';
import { stemmedLanguage } from '../stemmed.ts';

export const language = stemmedLanguage('fr', { stemmer, stopwords, butNot: 'été étés' });
