import type { Token } from '../../diary/encoding.ts';
import type { ReaderPassage } from '../../diary/reader.ts';
import type { OffsetTokenizer } from '../text/tokenizer.ts';

export const READER_TOKENS = 256;
const QUERY_TOKENS = 48;
/** Three are [CLS] and [SEP]. */
const PASSAGE_TOKENS = READER_TOKENS - QUERY_TOKENS - 3;

export interface ReaderInput {
  /** [CLS] query [SEP] passage [SEP] */
  ids: number[];
  /** Where in `ids` the passage starts. */
  passageAt: number;
  /** The places in `ids` that have a cached state, and the signs of those states, end to end. */
  cached: number[];
  bits: ArrayLike<number>;
}

/** With the passage's own tokens, which start at `passageAt`. */
export function readerInput(
  tokenizer: OffsetTokenizer,
  query: string,
  { text, cache }: ReaderPassage,
): ReaderInput & { tokens: Token[] } {
  const asked = tokenizer.tokenize('', query).ids;
  const separator = asked.pop() as number;
  const lead = [...asked.slice(0, 1 + QUERY_TOKENS), separator];
  const tokens = tokenizer.tokenize('', text).tokens.slice(0, PASSAGE_TOKENS);
  // The cache names a word once for each of its pieces.
  const cached: number[] = [];
  for (const [at, { start }] of tokens.entries()) {
    const word = cache?.words[cached.length];
    if (word && start >= word.start && start < word.end) cached.push(lead.length + at);
  }
  const ids = [...lead, ...tokens.map(({ id }) => id), separator];
  return { ids, passageAt: lead.length, cached, bits: cache?.bits ?? [], tokens };
}
