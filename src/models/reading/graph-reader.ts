import type { Reader } from '../../diary/reader.ts';
import { parseManifest, readJson } from '../manifest.ts';
import type { Runtime } from '../runtime.ts';
import { columnsFor } from '../text/batches.ts';
import { OffsetTokenizer } from '../text/tokenizer.ts';
import { bestSpan } from './best-span.ts';
import { ReaderManifestSchema } from './manifest.ts';
import { READER_TOKENS, type ReaderInput, readerInput } from './reader-input.ts';

/** In tokens. */
const LONGEST_ANSWER = 30;
/** "[8 January 2022, Leeds] ", in which the reader was never shown an answer. */
const HEADER = /^\[.*?\] /s;

export interface Logits {
  support: number;
  /** For each token, that the answer starts there and that it ends there. */
  span: ArrayLike<number>;
}

export type ReaderGraph = (input: ReaderInput) => Promise<Logits>;

export async function openReaderGraph(runtime: Runtime): Promise<ReaderGraph> {
  const { backend, Tensor } = runtime;
  const { graphs, weights, dimensions } = parseManifest(ReaderManifestSchema, runtime.manifest);
  const graph = await runtime.openGraph(graphs[backend], weights);

  return async ({ ids, passageAt, cached, bits }) => {
    const columns = columnsFor(backend, ids.length);
    const filled = (valueAt: (at: number) => number): Int32Array =>
      new Int32Array(columns).map((_, at) => valueAt(at));
    const cache = new Float32Array(columns * dimensions);
    cached.forEach((token, row) => {
      for (let dimension = 0; dimension < dimensions; dimension++) {
        const byte = bits[(row * dimensions + dimension) >> 3] as number;
        cache[token * dimensions + dimension] = (byte >> (dimension % 8)) & 1 ? 1 : -1;
      }
    });
    const feeds = {
      ids: new Tensor(
        'int32',
        filled((at) => ids[at] ?? 0),
        [1, columns],
      ),
      // The second half of the table of positions has the passage's token type added to it.
      positions: new Tensor(
        'int32',
        filled((at) => (at < passageAt ? at : READER_TOKENS + at)),
        [columns],
      ),
      mask: new Tensor('float32', new Float32Array(columns).fill(1, 0, ids.length), [1, 1, columns]),
      cache: new Tensor('float32', cache, [1, columns, dimensions]),
    };
    const { support, span } = await graph(feeds, ['support', 'span']);
    const logits = span?.data as Float32Array;
    return { support: support?.data[0] as number, span: logits.subarray(0, 2 * ids.length) };
  };
}

export async function openReader(runtime: Runtime, opened?: ReaderGraph): Promise<Reader> {
  const manifest = parseManifest(ReaderManifestSchema, runtime.manifest);
  const graph = opened ?? (await openReaderGraph(runtime));
  const tokenizer = new OffsetTokenizer(await readJson(runtime, manifest.tokenizer), READER_TOKENS);
  return {
    modelId: manifest.id,
    calibration: manifest.calibration,
    async read(claim, passage) {
      const input = readerInput(tokenizer, claim.text, passage);
      const { support, span } = await graph(input);
      if (claim.kind !== 'words') return { support, answer: null };
      const headerLength = HEADER.exec(passage.text)?.[0].length ?? 0;
      const tokens = input.tokens.filter(({ start }) => start >= headerLength);
      const firstToken = input.passageAt + input.tokens.length - tokens.length;
      return {
        support,
        answer: bestSpan(passage.text, { logits: span, tokens, firstToken, longest: LONGEST_ANSWER }),
      };
    },
  };
}
