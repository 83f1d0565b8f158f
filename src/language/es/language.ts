import { stemmer } from '@orama/stemmers/spanish';
import { stopwords } from '@orama/stopwords/spanish';
import { withDates } from '../dates/glossed-dates.ts';
import { stemmedLanguage } from '../stemmed.ts';
import { DATE_WORDS } from './dates.ts';

export const language = withDates(
  stemmedLanguage('es', {
    stemmer,
    stopwords,
    butNot: `acuerdo cuenta día días ejemplo empleo estado estados fin final general horas lado largo llevar lugar mayor
  medio nueva nuevas nuevo nuevos país parte primer primera primero tarde temprano tiempo trabaja trabajamos trabajan
  trabajar trabajo valor verdad`,
  }),
  DATE_WORDS,
);
