import { readFile } from 'node:fs/promises';
import { sumBy } from 'es-toolkit';
import * as ort from 'onnxruntime-web';
import { describe, expect, it } from 'vitest';
import { filesOf, readJson } from '../../src/models/manifest.ts';
import { PACKS } from '../../src/models/registry.ts';
import { webRuntime } from '../../src/models/runtime.ts';
import { cosines, isWithinRounding, openCheckedEncoder } from '../../src/models/text/self-check.ts';
import { UnigramTokenizer } from '../../src/models/text/unigram.ts';
import { refreshPack } from './build.ts';
import { checkoutPack, OPTIONAL_PACKS_DIR } from './checkout.ts';
import { chooseChecks, parseReference } from './reference.ts';
import { Safetensors } from './safetensors.ts';
import { MAX_FILE_BYTES } from './weight-files.ts';
import { adapterWeights } from './weights.ts';

const trained = (name: string) => readFile(new URL(`../../model/languages-${name}`, import.meta.url));
const reference = parseReference(await trained('reference.json'));
const bodyOf = ({ text }) => text.slice(text.indexOf(' ') + 1);
const isBuilt = await refreshPack('languages', OPTIONAL_PACKS_DIR);
if (!isBuilt)
  console.warn('Other languages is not built, so it is not run: `npm run build -- --packs languages`.');

it('ships trained branches, in the layout that the graph is built for, and sentences to check them by', async () => {
  const weights = adapterWeights(new Safetensors('adapter', await trained('adapter.safetensors')));
  const branches = weights.filter(({ name }) => /^lora\.\w+\./.test(name));
  expect(branches.map(({ data }) => data.some((value) => value !== 0))).toEqual(Array(8).fill(true));
  expect(chooseChecks(reference).passages).toHaveLength(2);
});

describe.runIf(isBuilt)('the built pack', () => {
  it('gives PyTorch’s vectors and gate in WASM', async () => {
    ort.env.wasm.numThreads = 1;
    const encoder = await openCheckedEncoder(webRuntime(ort, await checkoutPack('languages'), 'wasm'));
    const agreement = [];
    for (const row of reference) {
      const { vectors, gate } = await encoder.encodeQuery(bodyOf(row));
      agreement.push(...cosines(vectors, row.vectors.flat()));
      expect(Math.max(...gate.map((weight, axis) => Math.abs(weight - row.gate[axis])))).toBeLessThan(0.15);
    }
    expect(encoder.pack).toBe('languages');
    expect(agreement).toSatisfy(isWithinRounding);
  });

  it('cuts text into the same token ids as the Python tokenizer', async () => {
    const source = await checkoutPack('languages');
    const tokenizer = new UnigramTokenizer(await readJson(source, source.manifest.tokenizer), 256);
    expect(reference.map((row) => tokenizer.tokenize('', bodyOf(row)).ids)).toEqual(
      reference.map(({ ids }) => ids),
    );
  });

  it('has the size that it is offered with, in files that a static host takes', async () => {
    const files = filesOf((await checkoutPack('languages')).manifest);
    expect(sumBy(files, ({ bytes }) => bytes) / PACKS.languages.offer.bytes).toBeCloseTo(1, 2);
    expect(Math.max(...files.map(({ bytes }) => bytes))).toBeLessThanOrEqual(MAX_FILE_BYTES);
  });
});
