import { stemmer } from '@orama/stemmers/spanish';
import { stopwords } from '@orama/stopwords/spanish';
import { stemmedLanguage } from '../stemmed.ts';

export const language = stemmedLanguage('es', {
  stemmer,
  stopwords,
  butNot: `acuerdo cuenta día días ejemplo empleo estado estados fin final general horas lado largo llevar lugar mayor
  medio nueva nuevas nuevo nuevos país parte primer primera primero tarde temprano tiempo trabaja trabajamos trabajan
  trabajar trabajo valor verdad`,
});
