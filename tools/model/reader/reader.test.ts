import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { sumBy } from 'es-toolkit';
import * as ort from 'onnxruntime-web';
import { describe, expect, it, onTestFinished } from 'vitest';
import { filesOf, readJson } from '../../../src/models/manifest.ts';
import { openReader, openReaderGraph } from '../../../src/models/reading/graph-reader.ts';
import { READER_TOKENS, readerInput } from '../../../src/models/reading/reader-input.ts';
import { areWithinRounding, errorsOf, openCheckedReader } from '../../../src/models/reading/self-check.ts';
import { webRuntime } from '../../../src/models/runtime.ts';
import { OffsetTokenizer } from '../../../src/models/text/tokenizer.ts';
import { nodeRuntime } from '../../node-encoder.ts';
import { createNodeReaders } from '../../node-readers.ts';
import { ensurePack, readPack } from '../build.ts';
import { checkoutModel, checkoutPack, MODELS_DIR } from '../checkout.ts';
import { checkOf, readReference } from './pack.ts';

const TRAINED_DIR = fileURLToPath(new URL('../../../model', import.meta.url));

const text = await checkoutModel();
const source = await checkoutPack('reader');
const cases = await readReference(TRAINED_DIR);
const checks = cases.map(checkOf);
const tokenizer = new OffsetTokenizer(await readJson(text, text.manifest.tokenizer), READER_TOKENS);

ort.env.wasm.numThreads = 1;
// Node has no WebGPU. This holds the graph's arithmetic, padded; a browser test holds the kernels.
const inFloats = await openReaderGraph(webRuntime(ort, source, 'webgpu', { executionProviders: ['wasm'] }));

describe('against PyTorch', () => {
  it.each([
    ['onnxruntime-web', async () => webRuntime(ort, source, 'wasm')],
    ['onnxruntime-node', () => nodeRuntime('reader', 1)],
  ])('the WASM graph agrees in %s', async (_name, open) => {
    expect(await errorsOf(await openReaderGraph(await open()), checks)).toSatisfy(areWithinRounding);
  });

  it('the WebGPU graph, which rounds only the word table, agrees closely', async () => {
    const { span, support } = await errorsOf(inFloats, checks);
    expect(span).toBeLessThan(0.02);
    expect(support).toBeLessThan(0.05);
  });

  it('the cache is read the right way round', async () => {
    const flipped = (input) => inFloats({ ...input, bits: input.bits.map((byte) => 255 - byte) });
    expect((await errorsOf(flipped, checks)).span).toBeGreaterThan((await errorsOf(inFloats, checks)).span);
  });

  it('the self-check refuses a graph that is given the wrong token types', async () => {
    const runtime = await nodeRuntime('reader', 1);
    await openCheckedReader(runtime);
    const openGraph = async (...files) => {
      const graph = await runtime.openGraph(...files);
      return (feeds, outputs) => {
        feeds.positions.data.set([...feeds.positions.data.keys()]);
        return graph(feeds, outputs);
      };
    };
    await expect(openCheckedReader({ ...runtime, openGraph })).rejects.toThrow('wrong results');
  });

  it('the input has the same tokens, and the same of them cached', () => {
    for (const [at, { query, passage, cached, ids, types }] of cases.entries()) {
      const { tokens } = tokenizer.tokenize('', passage);
      const words = cached.map((place) => tokens[place - types.indexOf(1)]);
      const input = readerInput(tokenizer, query, { text: passage, cache: { words, bits: [] } });
      expect(input).toMatchObject({ ids, cached, passageAt: checks[at].input.passageAt });
    }
  });
});

it('gives each piece of a word its own cached state, and bounds its input', () => {
  const word = { start: 4, end: 13 };
  const input = readerInput(tokenizer, 'tent', {
    text: 'The tarpaulin',
    cache: { words: [word, word], bits: [] },
  });
  expect(input.cached).toEqual([4, 5]);
  const long = 'rain [SEP] '.repeat(1000);
  const { ids } = readerInput(tokenizer, long, { text: long, cache: null });
  expect(ids).toHaveLength(READER_TOKENS);
  expect(ids.filter((id) => id === ids.at(-1))).toHaveLength(2);
});

it('answers only a question that wants words, in whole words, and never from the header', async () => {
  const passage = { text: '[3 May 2021, Hull] Tarpaulin torn.', cache: null };
  // The earlier a token, the likelier.
  const graph = async ({ ids }) => ({ support: 1, span: [...ids, ...ids].map((_, at) => -at) });
  const reader = await openReader({ ...source, backend: 'wasm' }, graph);
  const { answer } = await reader.read({ text: 'What tore?', kind: 'words' }, passage);
  expect(passage.text.slice(answer.start, answer.end)).toBe('Tarpaulin');
  for (const kind of ['description', 'occasion'])
    expect(await reader.read({ text: 'torn', kind }, passage)).toEqual({ support: 1, answer: null });
});

it('without the graft is another model, which ignores the cache', async () => {
  const [[whole], [ablated]] = [
    await createNodeReaders(['careful']),
    await createNodeReaders(['careful', 'graft']),
  ];
  const claim = { text: 'rain', kind: 'description' };
  const cache = { words: [{ start: 0, end: 4 }], bits: new Uint8Array(48) };
  const bare = await whole.read(claim, { text: 'Rain.', cache: null });
  expect(await ablated.read(claim, { text: 'Rain.', cache })).toEqual(bare);
  expect(await whole.read(claim, { text: 'Rain.', cache })).not.toEqual(bare);
  expect(ablated.modelId).not.toBe(whole.modelId);
  expect(await createNodeReaders(['reader'])).toEqual([]);
});

it('shares the text pack’s tokenizer and word table, and adds at most 15 MB', () => {
  const theirs = filesOf(text.manifest).map(({ path }) => path);
  const files = filesOf(source.manifest);
  const own = files.filter(({ path }) => !theirs.includes(path));
  expect(files.length - own.length).toBe(2);
  expect(sumBy(own, ({ bytes }) => bytes)).toBeLessThan(15e6);
});

it('takes a new calibration without a new build or a new id', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'whenabouts-reader-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const [adapterDir, outDir] = [join(folder, 'model'), join(folder, 'packs')];
  await cp(TRAINED_DIR, adapterDir, { recursive: true });
  await cp(MODELS_DIR, outDir, { recursive: true });
  const file = join(adapterDir, 'reader-calibration.json');
  const calibration = { ...JSON.parse(await readFile(file, 'utf8')), entries: 99 };
  await writeFile(file, JSON.stringify(calibration));

  const lines = [];
  await ensurePack('reader', outDir, { adapterDir, report: (line) => lines.push(line) });
  expect(lines).toEqual([]);
  expect((await readPack('reader', outDir)).manifest).toEqual({ ...source.manifest, calibration });

  await writeFile(file, '{}');
  await expect(ensurePack('reader', outDir, { adapterDir })).rejects.toThrow(
    'reader-calibration.json is damaged',
  );
});
