import type { Row } from './diary.ts';

export const SIX_ENTRIES: Row[] = [
  {
    date: '2021-03-02T19:00',
    text: 'The boiler packed in again. We wore coats indoors until the plumber came.',
  },
  {
    date: '2021-07-17T21:10',
    place: 'Whitby',
    text: 'Paddled in the waves with Mum and Dad, then ate chips on the sand.',
  },
  { date: '2021-11-05T22:00', text: 'Fireworks over the park. Priya brought toffee and a flask of soup.' },
  { date: '2022-01-20T08:15', text: 'Passed my driving test at the third attempt, with two minor faults.' },
  {
    date: '2022-06-09T17:40',
    text: 'The vet says that Biscuit has a sprained paw and must rest for a week.',
  },
  {
    date: '2022-09-24T23:30',
    text: 'Danced until midnight after Tom and Ellen said their vows in the barn.',
  },
];

/** Shares no word with the entry that it describes, so only search by meaning finds it. */
export const BY_MEANING = { query: 'seaside trip, my parents', finds: 'Paddled in the waves' };
