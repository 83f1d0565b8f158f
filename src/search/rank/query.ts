import type { QueryEncoding } from '../../memory/encoding.ts';
import type { Term } from '../keywords/terms.ts';
import type { QueryReading } from '../query/reading.ts';
import type { Signal } from '../types.ts';
import type { QueryToken } from './token-evidence.ts';

/** A query, read, looked up and encoded. */
export interface Query {
  reading: QueryReading;
  terms: Term[];
  /** Null without an encoder, and for a query with no topic. */
  encoding: QueryEncoding | null;
  tokens: QueryToken[];
  /** By memory, 1 where it may be returned. */
  eligible: Uint8Array;
  without: ReadonlySet<Signal>;
}
