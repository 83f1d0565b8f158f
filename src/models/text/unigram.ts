import { PrecompiledNormalizer } from '@huggingface/tokenizers';
import type { Token } from '../../diary/encoding.ts';
import { MAX_CHARACTERS_PER_TOKEN, normalizeWithOffsets, type TokenizedText } from './tokenizer.ts';

const WORD_START = '▁';
/** The first pieces of the vocabulary, which are never read from text. */
const SPECIAL = { open: 0, close: 2, unknown: 3 };
const LONGEST_PIECE = 16;
/** An unknown character costs this much more than the rarest piece, as in SentencePiece. */
const UNKNOWN_PENALTY = 10;
/** A character with what NFKC may compose into it: marks, half-width voicing and Korean letters. */
const CLUSTER = /.[\p{M}ﾞﾟ\u1160-\u11ff]*/gsu;

export interface UnigramDefinition {
  model: { type: 'Unigram'; vocab: [piece: string, score: number][] };
}

/**
 * SentencePiece with character offsets. The library gives none, and its tree of this vocabulary's 250,000 pieces
 * takes more memory than the model's weights.
 */
export class UnigramTokenizer {
  readonly #ids = new Map<string, number>();
  readonly #scores: Float64Array;
  readonly #normalizer = new PrecompiledNormalizer({ type: 'Precompiled', precompiled_charsmap: '' });
  readonly #maxTokens: number;

  constructor({ model: { vocab } }: UnigramDefinition, maxTokens: number) {
    vocab.forEach(([piece], id) => {
      if (id > SPECIAL.unknown && piece !== '<mask>') this.#ids.set(piece, id);
    });
    this.#scores = Float64Array.from(vocab, ([, score]) => score);
    this.#scores[SPECIAL.unknown] = this.#scores.reduce((a, b) => Math.min(a, b)) - UNKNOWN_PENALTY;
    this.#maxTokens = maxTokens;
  }

  /** Text beyond the model's limit is left out. */
  tokenize(prefix: string, text: string): TokenizedText {
    const lead = [SPECIAL.open, ...this.#pieces(prefix, this.#maxTokens).map(({ id }) => id)];
    const tokens = this.#pieces(text, this.#maxTokens - lead.length - 1);
    return { ids: [...lead, ...tokens.map(({ id }) => id), SPECIAL.close], tokens, firstToken: lead.length };
  }

  #pieces(source: string, limit: number): Token[] {
    const { text, starts, ends } = normalizeWithOffsets(
      source.slice(0, limit * MAX_CHARACTERS_PER_TOKEN).match(CLUSTER) ?? [],
      (cluster) => this.#normalizer.normalize(cluster),
    );
    const tokens: Token[] = [];
    for (const { 0: word, index } of text.matchAll(/\S+/g)) {
      // The mark of a word's start stands for no character.
      for (const { id, start, end } of this.#likeliest(WORD_START + word)) {
        const first = starts[index + Math.max(0, start - 1)] as number;
        tokens.push({ id, start: first, end: end > 1 ? (ends[index + end - 2] as number) : first });
      }
      if (tokens.length >= limit) break;
    }
    return tokens.slice(0, limit);
  }

  /** The cutting of a word whose pieces' scores have the highest sum. Unknown characters in a row are one piece. */
  #likeliest(word: string): Token[] {
    const totals = new Float64Array(word.length + 1).fill(-Infinity, 1);
    const lastPieces: Token[] = [];
    for (let start = 0; start < word.length; start++) {
      const characterEnd = start + ((word.codePointAt(start) as number) > 0xffff ? 2 : 1);
      for (let end = characterEnd; end <= Math.min(word.length, start + LONGEST_PIECE); end++) {
        const id = this.#ids.get(word.slice(start, end)) ?? (end === characterEnd ? SPECIAL.unknown : -1);
        const total = (totals[start] as number) + (this.#scores[id] ?? -Infinity);
        if (total <= (totals[end] as number)) continue;
        totals[end] = total;
        lastPieces[end] = { id, start, end };
      }
    }
    const pieces: Token[] = [];
    for (let piece = lastPieces[word.length]; piece; piece = lastPieces[piece.start]) {
      const next = pieces.at(-1);
      if (piece.id === SPECIAL.unknown && next?.id === SPECIAL.unknown) next.start = piece.start;
      else pieces.push({ ...piece });
    }
    return pieces.reverse();
  }
}
