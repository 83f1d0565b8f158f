import { AXES, type Calibration, type EmbeddingPack, type QueryEncoding } from '../../diary/encoding.ts';
import type { Language } from '../../language/language.ts';
import { isEncodable, wordsOf } from '../../language/words.ts';
import { stemsOf, type Term } from '../index/keywords/terms.ts';
import type { Row } from '../index/vectors/row.ts';
import { scratchBank, type VectorBank } from '../index/vectors/vector-bank.ts';
import { vectorAt } from '../index/vectors/vector-math.ts';

// Token evidence (Luo et al., arXiv 2610.13277): every word piece of the query finds its best match among a
// passage's word pieces, so one telling word counts even where the passage as a whole is about something else.

/** A term of the query as the encoder sees it. */
export interface Probe {
  term: Term;
  /** For each of the term's patterns, the states of its word pieces. Empty in a script that it cannot read. */
  spellings: Float32Array[][];
  /** By rarity. The weights of a query's probes sum to 1. */
  weight: number;
  usual: Calibration['tokens'];
}

/** For each probe, how well one passage matches it and with which of its row's tokens. */
export interface TokenMatches {
  similarities: number[];
  tokens: number[];
}

export function probesOf(
  text: string,
  encoding: QueryEncoding,
  terms: Term[],
  usual: Probe['usual'],
  language: Language,
  pack: EmbeddingPack,
): Probe[] {
  const statesByStem = new Map<string, Float32Array[]>();
  for (const word of wordsOf(text).filter(({ folded }) => isEncodable(folded, pack))) {
    const states = encoding.tokens.flatMap(({ start }, at) =>
      start >= word.start && start < word.end
        ? [vectorAt(encoding.tokenStates, at, encoding.tokens.length)]
        : [],
    );
    const stem = language.stemOf(word.folded);
    if (!statesByStem.has(stem)) statesByStem.set(stem, states);
  }
  const totalIdf = terms.reduce((sum, { idf }) => sum + idf, 0);
  return terms.map((term) => {
    const spellings = term.patterns
      .map((pattern) => stemsOf(pattern, language).flatMap((stem) => statesByStem.get(stem) ?? []))
      .filter((states) => states.length > 0);
    return { term, spellings, weight: term.idf / totalIdf, usual };
  });
}

function unpackTokens(rows: Row[]): VectorBank {
  const bank = scratchBank();
  for (const { tokenBits, branches } of rows) bank.pushSigns(tokenBits, branches.length / AXES.length);
  return bank;
}

/** The mean of each piece's best match among some tokens, and the token with the best match of all. */
function matchPieces(
  cosinesByPiece: Float32Array[],
  first: number,
  count: number,
  most: number,
): { mean: number; token: number } {
  let sum = 0;
  let highest = 0;
  let token = 0;
  for (const cosines of cosinesByPiece) {
    let best = 0;
    for (let at = 0; at < count; at++) {
      const cosine = cosines[first + at] as number;
      if (cosine <= best) continue;
      best = cosine;
      if (cosine <= highest) continue;
      highest = cosine;
      token = at;
    }
    sum += Math.min(most, best);
  }
  return { mean: sum / cosinesByPiece.length, token };
}

export function matchTokens(probes: Probe[], rows: Row[]): TokenMatches[] {
  const bank = unpackTokens(rows);
  const cosines = probes.map(({ spellings }) =>
    spellings.map((states) => states.map((state) => bank.scan(state))),
  );
  let first = 0;
  return rows.map(({ tokenBits }) => {
    const count = (8 * tokenBits.length) / bank.dimensions;
    const matches = { similarities: probes.map(() => 0), tokens: probes.map(() => 0) };
    cosines.forEach((spellings, probe) => {
      for (const pieces of spellings) {
        const { mean, token } = matchPieces(pieces, first, count, (probes[probe] as Probe).usual.most);
        if (mean <= (matches.similarities[probe] as number)) continue;
        matches.similarities[probe] = mean;
        matches.tokens[probe] = token;
      }
    });
    first += count;
    return matches;
  });
}

/** The measured matches, or usual ones where nothing was measured. Having the word itself always counts. */
export function similaritiesOf(
  probes: Probe[],
  measured: TokenMatches | undefined,
  hasTerm: (term: Term) => boolean,
): number[] {
  return probes.map(({ term, spellings, usual }, at) => {
    const cosine = measured && spellings.length > 0 ? (measured.similarities[at] as number) : usual.unrelated;
    return cosine < usual.sameWord && hasTerm(term) ? usual.sameWord : cosine;
  });
}

/** For each probe, the best of its matches in several texts. */
export function bestOf(texts: number[][]): number[] {
  return texts.reduce((best, next) => best.map((value, at) => Math.max(value, next[at] as number)));
}

/** The weighted mean match, above what an unrelated text would have. */
export function evidenceOf(probes: Probe[], similarities: number[]): number {
  return probes.reduce(
    (sum, { weight, usual }, at) => sum + weight * ((similarities[at] as number) - usual.unrelated),
    0,
  );
}
