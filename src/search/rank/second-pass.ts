import { AXES, DIMENSIONS, type QueryEncoding } from '../../memory/encoding.ts';
import { passageAt } from '../index/layout.ts';
import type { Row } from '../vectors/row.ts';
import { dot, vectorAt } from '../vectors/vector-math.ts';
import type { Corpus } from './corpus.ts';
import type { FirstPass } from './first-pass.ts';
import type { Query } from './query.ts';
import { evidenceOf, matchTokens, type TokenMatches } from './token-evidence.ts';

/** What a candidate passage's row adds to the first pass. */
export interface Evidence {
  row: Row;
  matches: TokenMatches;
  /** Token evidence, as a mean cosine. */
  tokens: number;
  /** The gated sum of the branches' cosines, in the frozen cosine's deviations. */
  branches: number;
  /** With the passage's own residual, where the first pass took only the query's. */
  near: number;
}

export function branchCosine(row: Row, axis: number, query: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < DIMENSIONS; at++) {
    sum += (row.branches[axis * DIMENSIONS + at] as number) * (query[at] as number);
  }
  return sum * (row.branchSteps[axis] as number);
}

function gatedCosine(row: Row, { gate, vectors }: QueryEncoding): number {
  let sum = 0;
  for (let axis = 0; axis < AXES.length; axis++) {
    const weight = gate[axis] as number;
    if (weight > 0) sum += weight * branchCosine(row, axis, vectorAt(vectors, axis + 1));
  }
  return sum;
}

function residualScore(corpus: Corpus, { near }: FirstPass, key: number): number {
  const slot = corpus.vectors.slotOf(key);
  if (!near || slot < 0) return 0;
  const residual = corpus.near.passageResidual(corpus.vectors.bank.vector(slot));
  return dot(near.residual, residual) / near.deviation;
}

/** Reads the rows of the candidate passages. One whose row is gone is left out. */
export async function secondPass(
  corpus: Corpus,
  query: Query,
  first: FirstPass,
  passages: number[],
): Promise<Map<number, Evidence>> {
  const { encoding } = query;
  const { frozen } = first;
  if (!encoding || !frozen) return new Map();
  const keys = passages.map((passage) => passageAt(corpus.catalogue.layout, passage).key);
  const read = (await corpus.readRows(keys)).flatMap((row, at) =>
    row ? { row, passage: passages[at] as number, key: keys[at] as number } : [],
  );
  const allMatches = matchTokens(
    query.tokens,
    read.map(({ row }) => row),
  );
  return new Map(
    read.map(({ row, passage, key }, at) => {
      const matches = allMatches[at] as TokenMatches;
      const tokens = evidenceOf(query.tokens, [matches]);
      const branches = gatedCosine(row, encoding) / frozen.deviation;
      return [passage, { row, matches, tokens, branches, near: residualScore(corpus, first, key) }];
    }),
  );
}
