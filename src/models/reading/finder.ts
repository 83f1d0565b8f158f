import { Tokenizer } from '@huggingface/tokenizers';
import type { Span } from '../../diary/memory.ts';
import type { PassageReading } from '../../diary/reader.ts';
import { readJson } from '../manifest.ts';
import type { Runtime } from '../runtime.ts';
import { bestSpan } from './best-span.ts';
import { CAREFUL_TOKENS, type CarefulManifest } from './manifest.ts';

const [START, SEPARATOR] = [0, 2];
const QUESTION_TOKENS = 64;
/** In tokens. */
const LONGEST_ANSWER = 25;

export type Finder = (entry: string, question: string) => Promise<PassageReading['answer']>;

/** Each letter of a piece stands for one byte of UTF-8. A piece that has part of a character gets all of it. */
export function spansOfPieces(text: string, pieces: string[]): Span[] {
  const utf8 = new TextEncoder();
  const bytes = [...text.matchAll(/./gsu)].flatMap(({ index, 0: character }) =>
    Array.from(utf8.encode(character), () => ({ start: index, end: index + character.length })),
  );
  let used = 0;
  return pieces.map(({ length }) => {
    used += length;
    return { start: (bytes[used - length] as Span).start, end: (bytes[used - 1] as Span).end };
  });
}

export async function openFinder(runtime: Runtime, part: CarefulManifest['finder']): Promise<Finder> {
  const { Tensor } = runtime;
  const graph = await runtime.openGraph(part.graph, part.weights);
  const tokenizer = new Tokenizer(await readJson(runtime, part.tokenizer), {});

  return async (entry, question) => {
    const lead = [START, ...tokenizer.encode(question).ids.slice(0, QUESTION_TOKENS), SEPARATOR, SEPARATOR];
    const room = CAREFUL_TOKENS - lead.length - 1;
    const encoded = tokenizer.encode(entry);
    const ids = Int32Array.from([...lead, ...encoded.ids.slice(0, room), SEPARATOR]);
    const feeds = {
      ids: new Tensor('int32', ids, [1, ids.length]),
      positions: new Tensor('int32', Int32Array.from(ids.keys()), [ids.length]),
    };
    const logits = (await graph(feeds, ['span'])).span?.data as Float32Array;
    const tokens = spansOfPieces(entry, encoded.tokens.slice(0, room));
    return bestSpan(entry, { logits, tokens, firstToken: lead.length, longest: LONGEST_ANSWER });
  };
}
