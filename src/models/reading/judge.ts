import { Tokenizer } from '@huggingface/tokenizers';
import { readJson } from '../manifest.ts';
import type { Runtime } from '../runtime.ts';
import { CAREFUL_TOKENS, type CarefulManifest } from './manifest.ts';

const END_OF_TEXT = 1;
const QUESTION_TOKENS = 128;
/** T5's distances: a bucket each up to `exact`, then ever wider ones, for each direction. */
const DISTANCES = { exact: 8, buckets: 16, furthest: 128 };

/** Gives the log-odds of "yes" against "no". */
export type Judge = (entry: string, question: string) => Promise<number>;

function bucketOf(offset: number): number {
  const { exact, buckets, furthest } = DISTANCES;
  const distance = Math.abs(offset);
  const wide =
    exact + Math.floor((Math.log(distance / exact) / Math.log(furthest / exact)) * (buckets - exact));
  return (offset > 0 ? buckets : 0) + (distance < exact ? distance : Math.min(buckets - 1, wide));
}

export async function openJudge(runtime: Runtime, part: CarefulManifest['judge']): Promise<Judge> {
  const { Tensor } = runtime;
  const graph = await runtime.openGraph(part.graph, part.weights);
  const tokenizer = new Tokenizer(await readJson(runtime, part.tokenizer), {});
  const idsOf = (text: string): number[] => tokenizer.encode(text.trim()).ids;

  return async (entry, question) => {
    const asked = [...idsOf(question).slice(0, QUESTION_TOKENS), ...idsOf('Answer yes or no.'), END_OF_TEXT];
    const ids = [...idsOf(`Diary entry: ${entry}`).slice(0, CAREFUL_TOKENS - asked.length), ...asked];
    const { length } = ids;
    const buckets = new Int32Array(length ** 2).map((_, at) =>
      bucketOf((at % length) - Math.floor(at / length)),
    );
    const feeds = {
      ids: new Tensor('int32', Int32Array.from(ids), [1, length]),
      buckets: new Tensor('int32', buckets, [1, length, length]),
    };
    return (await graph(feeds, ['support'])).support?.data[0] as number;
  };
}
