import { readFile } from 'node:fs/promises';
import * as ort from 'onnxruntime-web';
import { beforeAll, describe, expect, it } from 'vitest';
import { filesOf, readJson } from '../../src/models/manifest.ts';
import { webRuntime } from '../../src/models/runtime.ts';
import { openEncoder } from '../../src/models/text/graph-encoder.ts';
import { checkEncoder, cosines, isWithinRounding } from '../../src/models/text/self-check.ts';
import { OffsetTokenizer } from '../../src/models/text/tokenizer.ts';
import { createNodeEncoder } from '../node-encoder.ts';
import { checkoutModel } from './checkout.ts';
import { parseReference } from './reference.ts';
import { MAX_FILE_BYTES } from './weight-files.ts';

/** A gate is clear when its leading axis is this far ahead of the next. */
const CLEAR_MARGIN = 0.2;

const source = await checkoutModel();
const { dimensions } = source.manifest;
const tokenBytes = dimensions / 8;
const reference = parseReference(await readFile(new URL('../../model/reference.json', import.meta.url))).map(
  (row) => {
    const prefix = row.text.slice(0, row.text.indexOf(' ') + 1);
    return { ...row, prefix, body: row.text.slice(prefix.length) };
  },
);
const queries = reference.filter((row) => row.prefix === 'query: ');
const passages = reference.filter((row) => row.prefix === 'passage: ');

const leader = (gate) => [...gate].indexOf(Math.max(...gate));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

ort.env.wasm.numThreads = 1;

const SETUPS = {
  'the WASM graph in onnxruntime-web': () => openEncoder(webRuntime(ort, source, 'wasm')),
  // Node has no WebGPU. This holds the graph's arithmetic, padded and batched; a browser test holds the kernels.
  'the WebGPU graph in onnxruntime-web': () =>
    openEncoder(webRuntime(ort, source, 'webgpu', { executionProviders: ['wasm'] })),
  // The processor adds up in float32, so this holds the graph's types and its rounded weights.
  'the float16 graph in onnxruntime-web': () =>
    openEncoder({ ...webRuntime(ort, source, 'webgpu', { executionProviders: ['wasm'] }), hasFloat16: true }),
  'the WASM graph in onnxruntime-node': () => createNodeEncoder(1),
};

describe.each(Object.entries(SETUPS))('%s', (_name, open) => {
  let encoder;
  let queryEncodings;
  let passageEncodings;

  beforeAll(async () => {
    encoder = await open();
    queryEncodings = await Promise.all(queries.map((row) => encoder.encodeQuery(row.body)));
    passageEncodings = await encoder.encodePassages(passages.map((row) => row.body));
  });

  it('gives all five of PyTorch’s vectors', () => {
    const encodings = [...queryEncodings, ...passageEncodings];
    const agreement = [...queries, ...passages].flatMap((row, at) =>
      cosines(encodings[at].vectors, row.vectors.flat()),
    );
    expect(agreement).toHaveLength(5 * reference.length);
    expect(agreement).toSatisfy(isWithinRounding);
  });

  it('puts each branch in its own place', () => {
    for (const [at, row] of queries.entries()) {
      const nearest = row.vectors.map((vector) =>
        leader(cosines(queryEncodings[at].vectors, Array(5).fill(vector).flat())),
      );
      expect(nearest).toEqual([0, 1, 2, 3, 4]);
    }
  });

  it('gives weights that sum to one, led by the same axis where the gate is clear', () => {
    const isClear = (gate) => Math.max(...gate) - gate.toSorted((a, b) => b - a)[1] >= CLEAR_MARGIN;
    const clear = [...queries.keys()].filter((at) => isClear(queries[at].gate));
    expect(clear.length).toBeGreaterThan(0);
    expect(clear.map((at) => leader(queryEncodings[at].gate))).toEqual(
      clear.map((at) => leader(queries[at].gate)),
    );
    for (const { gate } of queryEncodings) {
      expect(Math.min(...gate)).toBeGreaterThanOrEqual(0);
      expect(mean(gate) * gate.length).toBeCloseTo(1, 4);
    }
  });

  it('stores sign bits by which a query’s word finds the same word in a passage', async () => {
    const { body } = passages[0];
    const { tokens, tokenBits } = passageEncodings[0];
    const query = await encoder.encodeQuery('the boiler and our coats');
    const isSet = (token, dimension) =>
      (tokenBits[token * tokenBytes + (dimension >> 3)] >> (dimension % 8)) & 1;
    const bestMatch = (queryToken) => {
      const state = query.tokenStates.subarray(queryToken * dimensions, (queryToken + 1) * dimensions);
      expect(Math.hypot(...state)).toBeCloseTo(1, 4);
      const scores = tokens.map((_, token) =>
        state.reduce((sum, value, dimension) => sum + (isSet(token, dimension) ? value : -value), 0),
      );
      const { start, end } = tokens[leader(scores)];
      return body.slice(start, end);
    };
    expect(tokenBits).toHaveLength(tokens.length * tokenBytes);
    expect([bestMatch(1), bestMatch(4)]).toEqual(['boiler', 'coats']);
  });

  it('gives a passage the same vectors alone as in company', async () => {
    const [alone] = await encoder.encodePassages([passages[1].body]);
    expect(Math.min(...cosines(alone.vectors, passageEncodings[1].vectors))).toBeGreaterThan(0.99999);
  });

  it('encodes nothing at all, and a million characters', async () => {
    const empty = await encoder.encodeQuery('');
    const [huge] = await encoder.encodePassages(['rain '.repeat(200_000)]);
    expect(empty.tokens).toEqual([]);
    expect(huge.tokens).toHaveLength(source.manifest.maxTokens - 4);
    expect([...empty.vectors, ...huge.vectors].every(Number.isFinite)).toBe(true);
  });

  it('passes the self-check, which fails for the wrong sentences', async () => {
    const checks = await readJson(source, source.manifest.checks);
    await expect(checkEncoder(encoder, checks)).resolves.toBeUndefined();
    const muddled = { ...checks, query: { ...checks.query, text: 'a tax return' } };
    await expect(checkEncoder(encoder, muddled)).rejects.toThrow('wrong results');
  });
});

it('cuts text into the same token ids as the Python tokenizer', async () => {
  const tokenizer = new OffsetTokenizer(
    await readJson(source, source.manifest.tokenizer),
    source.manifest.maxTokens,
  );
  expect(reference.map((row) => tokenizer.tokenize(row.prefix, row.body).ids)).toEqual(
    reference.map((row) => row.ids),
  );
});

it('has no file too large for a static host', () => {
  expect(Math.max(...filesOf(source.manifest).map((file) => file.bytes))).toBeLessThanOrEqual(MAX_FILE_BYTES);
  expect(MAX_FILE_BYTES).toBeLessThanOrEqual(24 * 1024 * 1024);
});
