import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NearReferences } from './near.ts';
import { topK } from './top-k.ts';
import { VectorBank } from './vector-bank.ts';
import { addScaled, dot, unit } from './vector-math.ts';
import { VectorStore, vectorBlockKeys } from './vector-store.ts';

const DIMENSIONS = 384;
const vectorOf = (seed: number) =>
  unit(Float32Array.from({ length: DIMENSIONS }, (_, at) => Math.sin((seed + 1.5) * (at + 1) ** 2)));

test('the kernel gives float products to three places, across chunks and as memory grows', () => {
  const vectors = Array.from({ length: 4200 }, (_, at) => vectorOf(at));
  const bank = new VectorBank();
  for (const vector of vectors) bank.push(vector);
  const products = bank.scan(vectors[4100]);
  const errors = vectors.map((vector, at) => Math.abs(products[at] - dot(vector, vectors[4100])));
  expect(Math.max(...errors)).toBeLessThan(0.001);
});

test.each([96, 384, 768])('the largest possible product in %i dimensions does not overflow', (dimensions) => {
  const flat = unit(new Float32Array(dimensions).fill(1));
  const bank = new VectorBank();
  bank.push(flat);
  expect(bank.scan(flat)[0]).toBeCloseTo(1, 4);
});

test('sign bits unpack to the unit vectors that they stand for', () => {
  const token = fc.uint8Array({ minLength: DIMENSIONS / 8, maxLength: DIMENSIONS / 8 });
  const property = fc.property(fc.array(token, { maxLength: 20 }), (tokens) => {
    const bank = new VectorBank();
    bank.pushSigns(Uint8Array.from(tokens.flatMap((bits) => [...bits])), DIMENSIONS);
    expect(bank.count).toBe(tokens.length);
    tokens.forEach((bits, index) => {
      const signs = Float32Array.from({ length: DIMENSIONS }, (_, at) =>
        (bits[at >> 3] >> (at % 8)) & 1 ? 1 : -1,
      );
      expect(dot(bank.vector(index), unit(signs))).toBeCloseTo(1, 5);
    });
  });
  fc.assert(property, { seed: 4, numRuns: 30 });
});

test('topK agrees with a full stable sort, and leaves out minus infinity', () => {
  const score = fc.oneof(fc.integer({ min: -5, max: 5 }), fc.constant(-Infinity));
  const property = fc.property(fc.array(score, { maxLength: 80, size: 'max' }), fc.nat(12), (scores, k) => {
    const sorted = [...scores.keys()]
      .filter((at) => scores[at] > -Infinity)
      .sort((a, b) => scores[b] - scores[a]);
    expect(topK(Float32Array.from(scores), k)).toEqual(sorted.slice(0, k));
  });
  fc.assert(property, { seed: 5 });
});

test('whatever is added and dropped, the stored blocks give every key its own vector', () => {
  const step = fc.tuple(fc.constantFrom('add', 'drop', 'store'), fc.nat(300));
  const property = fc.property(fc.array(step, { maxLength: 30, size: 'max' }), (steps) => {
    const store = new VectorStore();
    const disk = new Map();
    const keys = new Set(Array(254).keys());
    for (const key of keys) store.add(key, vectorOf(key));
    for (const [action, key] of [...steps, ['store']]) {
      if (action === 'add') store.add(key, vectorOf(key));
      if (action === 'add') keys.add(key);
      if (action === 'drop') store.drop(key);
      if (action === 'drop') keys.delete(key);
      if (action !== 'store') continue;
      const { writes, stored } = store.changes();
      for (const [, name, bytes] of writes) disk.set(name, bytes);
      stored();
    }
    const loaded = new VectorStore(vectorBlockKeys(keys.size).map((name) => disk.get(name)));
    expect(new Set(loaded.keys)).toEqual(keys);
    expect(
      [...keys].filter((key) => dot(loaded.bank.vector(loaded.slotOf(key)), vectorOf(key)) < 0.999),
    ).toEqual([]);
  });
  fc.assert(property, { seed: 6, numRuns: 20 });
});

test('NEAR takes from a query what its neighbours share, and keeps what sets it apart', () => {
  const shared = vectorOf(1000);
  const bank = new VectorBank();
  for (let at = 0; at < 200; at++) bank.push(unit(addScaled(vectorOf(at), shared, 2)));
  const references = NearReferences.unpack(NearReferences.from(bank, [...Array(200).keys()]).pack());
  const residual = references.queryResidual(bank.vector(7));
  expect(Math.abs(dot(residual, shared))).toBeLessThan(0.1);
  expect(dot(residual, vectorOf(7))).toBeGreaterThan(0.9);
  expect([200, 210, 260, 20].map((count) => references.isStaleAt(count))).toEqual([false, false, true, true]);
});
