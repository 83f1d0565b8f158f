import { expect, it } from 'vitest';
import { claims } from './claims.ts';

it.each([
  ['when did I break my wrist', 'Nadia slipped and broke her wrist.', true],
  ['when did I climb the tower', 'Nadia climbed the tower.', true],
  ['who bandaged my wrist', 'Nadia had her wrist bandaged.', true],
  ['when did my sister graduate', 'Her sister graduated, and so we went.', true],
  ['when did my sister graduate', 'Nadia graduated.', false],
  ['why did my brother’s wife resign', 'Nadia resigned because she was bored.', false],
  ['who painted our fence', 'Nadia painted the fence.', false],
  ['who did I meet at the fair', 'Nadia met a juggler at the fair.', true],
])('“%s” against “%s” is another’s doing: %s', (claim, sentence, expected) => {
  const people = sentence.startsWith('Nadia') ? [{ start: 0, end: 5 }] : [];
  expect(claims.isAnothers(sentence, people, claim)).toBe(expected);
});

it.each([
  ['what colour is the new sofa', '£899', false],
  ['what colour is the new sofa', 'mustard', true],
  ['what did the sofa cost', '£899', true],
])('“%s” could be answered by “%s”: %s', (text, answer, expected) => {
  expect(claims.couldAnswer({ asked: 'what', text }, answer, false)).toBe(expected);
});
