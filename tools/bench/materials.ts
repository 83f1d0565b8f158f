import type { DiaryRow } from '../../src/formats/jsonl.ts';
import { readJson } from '../../src/models/manifest.ts';
import { checkoutModel } from '../model/checkout.ts';
import { createNodeEncoder } from '../node-encoder.ts';
import { growDiary, inputsOf, queriesFor } from './corpus.ts';
import { openNodeMiniLm } from './install-peers.ts';
import { RECORDED_PASSAGES, recordOurs, recordPeer } from './recordings.ts';
import { toWire } from './wire.ts';

export interface Query {
  text: string;
  /** From MiniLM, for Orama. */
  peerVector: number[];
}

/** Answers a page's question, in wire form. */
type Answer = (body: never) => Promise<string | Buffer> | string | Buffer;

/** The texts and vectors that every subject is given. */
export interface Materials {
  source: DiaryRow[];
  queries: Query[];
  answers: Record<string, Answer>;
  /** Every passage that the stand-in for the encoder has been asked to embed. */
  embedded: string[];
}

export function toJsonLines(rows: DiaryRow[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}

export async function prepareMaterials(source: DiaryRow[], largestSize: number): Promise<Materials> {
  const model = await checkoutModel();
  const { id, dimensions, calibration, maxTokens, tokenizer } = model.manifest;
  const encoder = await createNodeEncoder();
  const miniLm = await openNodeMiniLm();
  const recorded = inputsOf(growDiary(source, Math.min(largestSize, RECORDED_PASSAGES)));
  const ourRecording = await recordOurs(encoder, recorded);
  const peerRecording = await recordPeer(miniLm, recorded);

  const queries: Query[] = [];
  for (const text of queriesFor(source)) queries.push({ text, peerVector: [...(await miniLm([text]))] });
  const knownQueries = new Map<string, string>();
  const embedded: string[] = [];

  const answers = {
    model: async () =>
      toWire({ id, dimensions, calibration, maxTokens, tokenizer: await readJson(model, tokenizer) }),
    'our-recording': () => ourRecording,
    'peer-recording': () => peerRecording,
    diary: (size: number) => toWire(toJsonLines(growDiary(source, size))),
    inputs: (size: number) => toWire(inputsOf(growDiary(source, size))),
    start: () => toWire({ modelId: id, calibration, queries: [...knownQueries] }),
    async query(text: string) {
      const encoding = toWire(await encoder.encodeQuery(text));
      knownQueries.set(text, encoding);
      return encoding;
    },
    async passages(texts: string[]) {
      embedded.push(...texts);
      return toWire(await encoder.encodePassages(texts));
    },
  };
  return { source, queries, answers, embedded };
}
