import { expect, it } from 'vitest';
import type { Fact } from '../diary/facts.ts';
import { language as english } from '../language/en/language.ts';
import { checkedFact, objectionTo } from './validate.ts';

const relation = (phrase: string, means: string): Fact => ({ kind: 'relation', phrase, means });
const alias = (phrase: string, means: string): Fact => ({ kind: 'alias', phrase, means });
const period = (phrase: string, from: string, to: string): Fact => ({ kind: 'period', phrase, from, to });

const APPROVED = [
  relation('my brother', 'Tom'),
  relation('my friend', 'Ann'),
  alias('Pip', 'Pippa'),
  alias('Pippa', 'Philippa'),
  period('university', '2009', '2012'),
];

it.each([
  [relation(' ', 'Tom'), /words that you would search with/],
  [relation('my boss', '?'), /Say who or what/],
  [relation('when I was', 'Tom'), /too common/],
  [period('school', '', '2001'), /began and ended/],
  [period('school', '2001-02-30', '2005'), /“2001-02-30” is not a date/],
  [period('school', '2005', '2001'), /end before it begins/],
  [alias('Zoë', 'zoe'), /circular: “Zoë” cannot mean itself/],
  [alias('Philippa', 'Pip'), /circular: “Philippa” → “Pip” → “Pippa” → “Philippa”/],
  [relation('Brother', 'Sam'), /contradicts.*“my brother” already means Tom/],
  [relation('my father', 'Tom'), /contradicts/],
  [alias('university', 'Leeds'), /contradicts.*2009 to 2012/],
  [relation('my brother', 'tom'), /already taught/],
])('refuses %j', (fact, reason) => {
  expect(objectionTo(fact, APPROVED, english)).toMatch(reason);
  expect(() => checkedFact(fact, APPROVED, english)).toThrow(expect.objectContaining({ code: 'bad-input' }));
});

it.each([
  relation('my friend', 'Bea'),
  relation('my brothers', 'Sam'),
  relation('Ann’s husband', 'Tom'),
  period('the flood', '2015-12-26', '2015'),
])('accepts %j', (fact) => {
  expect(checkedFact(fact, APPROVED, english)).toEqual(fact);
});
