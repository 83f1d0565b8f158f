import { type Calibration, type Encoder, packOf, type QueryEncoding } from '../../diary/encoding.ts';
import type { Language } from '../../language/language.ts';
import { loadLanguage } from '../../language/load.ts';
import type { QueryReading } from '../../language/reading.ts';
import { isEncodable, wordsOf } from '../../language/words.ts';
import type { Catalogue } from '../index/catalogue.ts';
import { type KeywordScores, scoreKeywords } from '../index/keywords/bm25.ts';
import { type Term, termsOf } from '../index/keywords/terms.ts';
import type { SearchRequest } from '../types.ts';
import { scoreDates } from './dates.ts';
import { eligibleMemories } from './eligible.ts';
import { type Probe, probesOf } from './token-evidence.ts';
import { type Weights, weightsWithout, withVectorsScaled } from './weights.ts';

const TRUST_IN_UNREAD = 0.25;

/** A query, read, looked up and encoded. */
export interface Query {
  language: Language;
  reading: QueryReading;
  terms: Term[];
  keywords: KeywordScores;
  /** By memory, its closeness to the query's date. */
  dates: Float32Array | null;
  /** Null without an encoder, and for a query with no topic. */
  encoding: (QueryEncoding & { calibration: Calibration }) | null;
  probes: Probe[];
  /** By memory, 1 where it may be returned. */
  eligible: Uint8Array;
  /** Zero for the signals that are switched off. */
  weights: Weights;
}

/** The vector of a query in a script that the encoder cannot read is mostly noise. */
function trustIn(encoder: Encoder, terms: Term[]): number {
  const canRead = ({ label }: Term): boolean =>
    wordsOf(label).some(({ folded }) => isEncodable(folded, packOf(encoder)));
  return terms.some(canRead) ? 1 : TRUST_IN_UNREAD;
}

export async function prepareQuery(
  catalogue: Catalogue,
  request: SearchRequest,
  reading: QueryReading,
  encoder: Encoder | null,
): Promise<Query> {
  const code = reading.language ?? catalogue.language.code;
  const language = code === catalogue.language.code ? catalogue.language : await loadLanguage(code);
  // Sorting by date does the work of "first", which would favour everyone else's first time too.
  const topic = reading.order ? language.withoutOrder(reading.topic) : reading.topic;
  // All that needs no vector is done while the encoder works.
  const encoded = topic === '' ? undefined : encoder?.encodeQuery(reading.text);
  encoded?.catch(() => {});
  const terms = termsOf(catalogue, {
    text: topic,
    language,
    alternatives: reading.alternatives,
    typed: request.text,
  });
  const weights = withVectorsScaled(
    weightsWithout(request.without ?? []),
    encoder ? trustIn(encoder, terms) : 1,
  );
  const keywords = scoreKeywords(catalogue.layout, terms);
  const dates = reading.when && weights.date > 0 ? scoreDates(catalogue, reading.when) : null;
  const eligible = eligibleMemories(catalogue, reading, request.filters);
  const encoding =
    encoder && terms.length > 0
      ? { ...(await (encoded ?? encoder.encodeQuery(reading.text))), calibration: encoder.calibration }
      : null;
  return {
    language,
    reading,
    terms,
    keywords,
    dates,
    encoding,
    probes:
      encoder && encoding
        ? probesOf(reading.text, encoding, terms, encoding.calibration.tokens, language, packOf(encoder))
        : [],
    eligible,
    weights,
  };
}
