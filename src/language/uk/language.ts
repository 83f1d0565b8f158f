import { stemmer } from '@orama/stemmers/ukrainian';
import { stopwords } from '@orama/stopwords/ukrainian';
import { stemmedLanguage } from '../stemmed.ts';

export const language = stemmedLanguage('uk', { stemmer, stopwords });
