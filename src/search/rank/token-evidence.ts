import { type QueryEncoding, TOKEN_BYTES } from '../../memory/encoding.ts';
import type { Term } from '../keywords/terms.ts';
import { stemOf, wordsOf } from '../keywords/words.ts';
import type { Row } from '../vectors/row.ts';
import { VectorBank } from '../vectors/vector-bank.ts';
import { vectorAt } from '../vectors/vector-math.ts';
import { TUNE } from './weights.ts';

// Token evidence (Luo et al., arXiv 2610.13277): every word piece of the query finds its best match among a
// passage's word pieces, so one telling word counts even where the passage as a whole is about something else.

export interface QueryToken {
  state: Float32Array;
  term: Term;
  /** The weights of a query's tokens sum to 1. */
  weight: number;
}

/** For each query token, its best match in one passage. */
export interface TokenMatches {
  similarities: Float32Array;
  /** Indexes into the row's tokens. */
  tokens: Uint8Array;
}

/** The tokens of the topic's words, weighted by how rare each word is. */
export function queryTokens(text: string, encoding: QueryEncoding, terms: Term[]): QueryToken[] {
  const byStem = new Map(
    terms.flatMap((term) =>
      term.pattern.kind === 'phrase' ? [] : [[stemOf(term.pattern.word), term] as const],
    ),
  );
  const tokens = wordsOf(text).flatMap((word) => {
    const term = byStem.get(stemOf(word.folded));
    if (!term) return [];
    const states = encoding.tokens.flatMap(({ start }, index) =>
      start >= word.start && start < word.end ? [vectorAt(encoding.tokenStates, index)] : [],
    );
    return states.map((state) => ({ state, term, weight: (term.idf + TUNE.idf0) / states.length }));
  });
  const total = tokens.reduce((sum, { weight }) => sum + weight, 0);
  return tokens.map((token) => ({ ...token, weight: token.weight / total }));
}

/** Kept between searches, since a WASM memory is slow to make. */
let scratch: VectorBank | undefined;

export function matchTokens(query: QueryToken[], rows: Row[]): TokenMatches[] {
  scratch ??= new VectorBank();
  scratch.truncate(0);
  for (const { tokenBits } of rows) scratch.pushSigns(tokenBits);
  const matches = rows.map(() => ({
    similarities: new Float32Array(query.length),
    tokens: new Uint8Array(query.length),
  }));
  for (const [asked, { state }] of query.entries()) {
    const products = scratch.scan(state);
    let at = 0;
    matches.forEach(({ similarities, tokens }, index) => {
      const count = (rows[index] as Row).tokenBits.length / TOKEN_BYTES;
      for (let token = 0; token < count; token++, at++) {
        if ((products[at] as number) <= (similarities[asked] as number)) continue;
        similarities[asked] = products[at] as number;
        tokens[asked] = token;
      }
    });
  }
  return matches;
}

/** For a text whose row is not at hand: what a match usually comes to, with and without the same word. */
export function guessSimilarities(query: QueryToken[], hasTerm: (term: Term) => boolean): Float32Array {
  return Float32Array.from(query, ({ term }) => (hasTerm(term) ? TUNE.hit : TUNE.miss));
}

/** For each query token, the best of its matches in several texts. */
export function bestOf(query: QueryToken[], texts: Float32Array[]): Float32Array {
  const best = new Float32Array(query.length);
  for (const similarities of texts) {
    for (let at = 0; at < best.length; at++)
      best[at] = Math.max(best[at] as number, similarities[at] as number);
  }
  return best;
}

/** The weighted mean match, above what an unrelated text would have. */
export function evidenceOf(query: QueryToken[], similarities: Float32Array): number {
  return query.reduce(
    (sum, { weight }, at) => sum + weight * (Math.min(TUNE.cap, similarities[at] as number) - TUNE.miss),
    0,
  );
}
