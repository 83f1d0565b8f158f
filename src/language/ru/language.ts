import { stemmer } from '@orama/stemmers/russian';
import { stopwords } from '@orama/stopwords/russian';
import { stemmedLanguage } from '../stemmed.ts';

export const language = stemmedLanguage('ru', { stemmer, stopwords, butNot: 'человек жизнь' });
