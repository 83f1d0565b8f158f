import { AXES } from '../../diary/encoding.ts';
import { passageAt } from '../index/layout.ts';
import type { Row } from '../index/vectors/row.ts';
import { scratchBank } from '../index/vectors/vector-bank.ts';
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

/** For each row, the cosine of each of its branches to the query's vector for that axis. */
function branchCosines(rows: Row[], byAxis: Float32Array[]): number[][] {
  const bank = scratchBank();
  for (const { branches, branchSteps } of rows) bank.pushQuantized(branches, branchSteps);
  const cosines = rows.map((): number[] => []);
  byAxis.forEach((query, axis) => {
    const cosineOf = bank.productsWith(query);
    cosines.forEach((own, row) => own.push(cosineOf(row * AXES.length + axis)));
  });
  return cosines;
}

/** Reads the rows of some passages. One for which `readRows` gives none is left out. */
export async function readEvidence(
  { catalogue, readRows }: Pick<Corpus, 'catalogue' | 'readRows'>,
  { encoding, probes }: Query,
  passages: number[],
): Promise<[number, Evidence][]> {
  if (!encoding || passages.length === 0) return [];
  const found = await readRows(passages.map((passage) => passageAt(catalogue.layout, passage).key));
  const rows = found.filter((row) => row !== undefined);
  const matches = matchTokens(probes, rows);
  const cosines = branchCosines(
    rows,
    AXES.map((_, axis) => vectorAt(encoding.vectors, axis + 1)),
  );
  return passages
    .filter((_, at) => found[at])
    .map((passage, at) => [
      passage,
      { row: rows[at] as Row, matches: matches[at] as TokenMatches, branchCosines: cosines[at] as number[] },
    ]);
}
