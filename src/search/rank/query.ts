import type { Calibration, Encoder, QueryEncoding } from '../../diary/encoding.ts';
import type { QueryReading } from '../../language/reading.ts';
import type { Catalogue } from '../index/catalogue.ts';
import { type Term, termsOf } from '../index/keywords/terms.ts';
import type { SearchRequest } from '../types.ts';
import { eligibleMemories } from './eligible.ts';
import { type Probe, probesOf } from './token-evidence.ts';
import { type Weights, weightsWithout } from './weights.ts';

/** Sorting by date does the work of these words, which would favour everyone else's first time too. */
const ORDER_WORDS = /\b(?:first|last|final|ever|very)\b/gi;

/** A query, read, looked up and encoded. */
export interface Query {
  reading: QueryReading;
  terms: Term[];
  /** Null without an encoder, and for a query with no topic. */
  encoding: (QueryEncoding & { calibration: Calibration }) | null;
  probes: Probe[];
  /** By memory, 1 where it may be returned. */
  eligible: Uint8Array;
  /** Zero for the signals that are switched off. */
  weights: Weights;
}

export async function prepareQuery(
  catalogue: Catalogue,
  request: SearchRequest,
  reading: QueryReading,
  encoder: Encoder | null,
): Promise<Query> {
  const topic = reading.order ? reading.topic.replace(ORDER_WORDS, '') : reading.topic;
  const terms = termsOf(catalogue.layout, {
    text: topic,
    alternatives: reading.alternatives,
    typed: request.text,
  });
  const encoding =
    encoder && terms.length > 0
      ? { ...(await encoder.encodeQuery(reading.text)), calibration: encoder.calibration }
      : null;
  return {
    reading,
    terms,
    encoding,
    probes: encoding ? probesOf(reading.text, encoding, terms, encoding.calibration.tokens) : [],
    eligible: eligibleMemories(catalogue, reading, request.filters),
    weights: weightsWithout(request.without ?? []),
  };
}
