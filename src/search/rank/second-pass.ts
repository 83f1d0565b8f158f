import { AXES } from '../../diary/encoding.ts';
import { passageAt } from '../index/layout.ts';
import type { Row } from '../index/vectors/row.ts';
import { vectorAt } from '../index/vectors/vector-math.ts';
import type { Corpus } from './corpus.ts';
import type { Query } from './query.ts';
import { matchTokens, type TokenMatches } from './token-evidence.ts';

/** What a passage's row adds to the first pass. */
export interface Evidence {
  row: Row;
  matches: TokenMatches;
  /** By axis. */
  branchCosines: number[];
}

export function branchCosine(row: Row, axis: number, query: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < query.length; at++) {
    sum += (row.branches[axis * query.length + at] as number) * (query[at] as number);
  }
  return sum * (row.branchSteps[axis] as number);
}

/** Reads the rows of some passages. One whose row is gone is left out. */
export async function readEvidence(
  corpus: Corpus,
  query: Query,
  passages: number[],
): Promise<[number, Evidence][]> {
  const { encoding } = query;
  if (!encoding || passages.length === 0) return [];
  const rows = await corpus.readRows(
    passages.map((passage) => passageAt(corpus.catalogue.layout, passage).key),
  );
  const read = rows.flatMap((row, at) => (row ? { row, passage: passages[at] as number } : []));
  const matches = matchTokens(
    query.probes,
    read.map(({ row }) => row),
  );
  return read.map(({ row, passage }, at) => [
    passage,
    {
      row,
      matches: matches[at] as TokenMatches,
      branchCosines: AXES.map((_, axis) => branchCosine(row, axis, vectorAt(encoding.vectors, axis + 1))),
    },
  ]);
}
