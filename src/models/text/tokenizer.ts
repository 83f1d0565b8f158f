import { Tokenizer } from '@huggingface/tokenizers';
import { DiaryError } from '../../base/errors.ts';
import type { Token } from '../../diary/encoding.ts';

const CONTINUATION = '##';
const UNKNOWN = '[UNK]';
/** Far more than real text needs, yet it keeps a million characters without a space from being read. */
export const MAX_CHARACTERS_PER_TOKEN = 32;

export interface TokenizedText {
  /** All that the model sees, with the special tokens and the prefix. */
  ids: number[];
  /** The pieces of the text itself. They start at `ids[firstToken]`. */
  tokens: Token[];
  firstToken: number;
}

/** Normalised text, with the span in the original that each code unit came from. */
interface Normalized {
  text: string;
  starts: number[];
  ends: number[];
}

/** `parts` are the original text, cut where normalising one part cannot affect the next. */
export function normalizeWithOffsets(
  parts: Iterable<string>,
  normalize: (part: string) => string,
): Normalized {
  const normalized: Normalized = { text: '', starts: [], ends: [] };
  let start = 0;
  for (const part of parts) {
    const end = start + part.length;
    const replacement = normalize(part);
    normalized.text += replacement;
    // A dropped accent stays with its letter, so that a mark never cuts the two apart.
    if (replacement === '' && normalized.ends.length > 0) normalized.ends[normalized.ends.length - 1] = end;
    for (let unit = 0; unit < replacement.length; unit++) {
      normalized.starts.push(start);
      normalized.ends.push(end);
    }
    start = end;
  }
  return normalized;
}

/**
 * WordPiece with character offsets, which the library does not give. Running its stages one by one also
 * means that "[SEP]" in an entry is read as text.
 */
export class OffsetTokenizer {
  readonly #library: Tokenizer;
  readonly #maxTokens: number;
  readonly #characters = new Map<string, string>();

  constructor(definition: object, maxTokens: number) {
    this.#library = new Tokenizer(definition, {});
    this.#maxTokens = maxTokens;
  }

  /** Text beyond the model's limit is left out. */
  tokenize(prefix: string, text: string): TokenizedText {
    const lead = [this.#idOf('[CLS]'), ...this.#pieces(prefix, this.#maxTokens).map((token) => token.id)];
    const tokens = this.#pieces(text, this.#maxTokens - lead.length - 1);
    const ids = [...lead, ...tokens.map((token) => token.id), this.#idOf('[SEP]')];
    return { ids, tokens, firstToken: lead.length };
  }

  #pieces(source: string, limit: number): Token[] {
    const { text, starts, ends } = normalizeWithOffsets(
      source.slice(0, limit * MAX_CHARACTERS_PER_TOKEN),
      (character) => this.#normalizeCharacter(character),
    );
    const tokens: Token[] = [];
    let at = 0;
    for (const word of this.#library.pre_tokenizer?.(text) ?? []) {
      at = text.indexOf(word, at);
      for (const piece of this.#library.model?.([word]) ?? []) {
        if (tokens.length === limit) return tokens;
        const length = piece === UNKNOWN ? word.length : piece.replace(CONTINUATION, '').length;
        tokens.push({ id: this.#idOf(piece), start: starts[at] ?? 0, end: ends[at + length - 1] ?? 0 });
        at += length;
      }
    }
    return tokens;
  }

  #normalizeCharacter(character: string): string {
    let replacement = this.#characters.get(character);
    if (replacement === undefined) {
      replacement = this.#library.normalizer?.(character) ?? character;
      this.#characters.set(character, replacement);
    }
    return replacement;
  }

  #idOf(piece: string): number {
    const id = this.#library.token_to_id(piece);
    if (id === undefined) throw new DiaryError('model-unavailable', `The tokenizer has no ${piece} token.`);
    return id;
  }
}
