import { stemmer } from '@orama/stemmers/italian';
import { stopwords } from '@orama/stopwords/italian';
import { stemmedLanguage } from '../stemmed.ts';

export const language = stemmedLanguage('it', { stemmer, stopwords });
