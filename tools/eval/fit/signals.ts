import { readFile } from 'node:fs/promises';
import * as v from 'valibot';
import { messageOf } from '../../../src/base/errors.ts';
import type { SearchResponse } from '../../../src/search/types.ts';
import type { EvalQuery } from '../read-set.ts';

const QuerySignalsSchema = v.object({
  relevant: v.array(v.string()),
  candidates: v.array(v.object({ id: v.string(), measures: v.record(v.string(), v.number()) })),
});

/** One query's candidates, with what the ranking measured of each. */
export type QuerySignals = v.InferOutput<typeof QuerySignalsSchema>;

/** None for "the first time" or a date alone, whose results are put in order by date rather than by score. */
export function signalsOf({ relevant }: EvalQuery, { reading, hits }: SearchResponse): QuerySignals[] {
  if (reading.order !== null || reading.topic === '') return [];
  return [
    {
      relevant: relevant ?? [],
      candidates: hits.map(({ memory, measures }) => ({ id: memory.id, measures })),
    },
  ];
}

export async function readSignals(path: string): Promise<QuerySignals[]> {
  try {
    const schema = v.pipe(v.array(QuerySignalsSchema), v.nonEmpty('It has no queries.'));
    return v.parse(schema, JSON.parse(await readFile(path, 'utf8')));
  } catch (cause) {
    throw new Error(`${path} cannot be read as a file that eval --signals wrote: ${messageOf(cause)}`, {
      cause,
    });
  }
}
