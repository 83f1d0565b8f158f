import type { Row } from './diary.ts';

export const FOREIGN_ENTRIES: Row[] = [
  { date: '2022-03-04', text: 'Heute früh sprang der Wagen nicht an, und ich war erst um zehn im Büro.' },
  { date: '2022-09-18', text: 'Nachmittags im Wald Pfifferlinge und Steinpilze gesucht, zwei Körbe voll.' },
  { date: '2023-04-02', text: '妹と川沿いを歩いて、満開の桜の写真をたくさん撮った。' },
];
