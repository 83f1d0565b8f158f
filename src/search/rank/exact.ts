import type { Query } from './query.ts';

/** Allows for rounding in the sum of the terms' shares. */
export const FULL_COVERAGE = 0.999;
const NAME_OR_CODE = /^\p{Lu}|\p{N}/u;
/** A word is rare if no more memories than this hold it. */
const RARE_MEMORIES = 2;
/** The rank by which a rare word's memory has appeared. */
const FIRST_SCREEN = 10;
/** So that a query full of rare words cannot crowd out the best matches. */
const MAX_PROMOTED = 3;

/** Whether a query is one word, or only names and codes. Then the memories that hold all of it come first. */
export function isLookUp({ terms, reading }: Query): boolean {
  if (reading.when !== null) return false;
  return (
    (terms.length === 1 && !/\s/.test(reading.topic)) || terms.every(({ label }) => NAME_OR_CODE.test(label))
  );
}

/** For each of the query's rare words, rarest first, the memories that hold it. */
export function rareWordHolders({ terms, eligible, weights }: Query): number[][] {
  if (weights.exact === 0) return [];
  return terms
    .map(({ found }) => found.memories.items)
    .filter((holders) => holders.length <= RARE_MEMORIES)
    .map((holders) => holders.filter((memory) => eligible[memory]))
    .filter((holders) => holders.length > 0)
    .sort((a, b) => a.length - b.length)
    .slice(0, MAX_PROMOTED);
}

/** Moves the best holder of each rare word up to the end of the first screen, if it is not on it. */
export function withRareWords(ranked: number[], holdersByWord: number[][]): number[] {
  const required = new Set(
    holdersByWord.flatMap((holders) => ranked.find((each) => holders.includes(each)) ?? []),
  );
  let room = FIRST_SCREEN - required.size;
  return [...new Set([...ranked.filter((memory) => required.has(memory) || room-- > 0), ...ranked])];
}
