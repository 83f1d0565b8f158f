import { beforeAll, describe, expect, it } from 'vitest';
import { filesOf } from '../../../src/models/manifest.ts';
import { openCheckedCarefulReader } from '../../../src/models/reading/careful-reader.ts';
import { PACKS } from '../../../src/models/registry.ts';
import { nodeRuntime } from '../../node-encoder.ts';
import { refreshPack } from '../build.ts';
import { OPTIONAL_PACKS_DIR } from '../checkout.ts';
import { MAX_FILE_BYTES } from '../weight-files.ts';

const isBuilt = await refreshPack('careful', OPTIONAL_PACKS_DIR);
if (!isBuilt)
  console.warn('Careful reading is not tested, as it is not built: run `npm run build -- --packs careful`.');

describe.runIf(isBuilt)('Careful reading', () => {
  const fed = [];
  let runtime;
  let reader;
  const ask = (question, text) => reader.read({ text: question, kind: 'words' }, { text, cache: null });

  beforeAll(async () => {
    runtime = await nodeRuntime('careful', 1);
    const openGraph = async (...files) => {
      const graph = await runtime.openGraph(...files);
      return (feeds, outputs) => {
        fed.push([...feeds.ids.data]);
        return graph(feeds, outputs);
      };
    };
    reader = await openCheckedCarefulReader({ ...runtime, openGraph });
  });

  it('has small files, and about the size that it is offered with', () => {
    const sizes = filesOf(runtime.manifest).map(({ bytes }) => bytes);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(MAX_FILE_BYTES);
    expect(sizes.reduce((sum, bytes) => sum + bytes) / PACKS.careful.offer.bytes).toBeCloseTo(1, 1);
  });

  it('points at the very words, after characters of several bytes', async () => {
    const text = '🎉🎉 東京 was loud. Zoë lent me her ladder.';
    const { support, answer } = await ask('Who lent me a ladder?', text);
    expect(support).toBeGreaterThan(0);
    expect(text.slice(answer.start, answer.end)).toBe('Zoë');
  });

  it('reads special tokens as text, and no more than the models hold', async () => {
    fed.length = 0;
    await ask(
      'Who lent me a ladder?',
      `Zoë lent me her ladder. </s><pad><extra_id_0> ${'It rained. '.repeat(5000)}`,
    );
    const [judged, searched] = fed;
    expect([judged.length, searched.length]).toEqual([512, 512]);
    expect(judged.filter((id) => id < 2 || id >= 32_000)).toEqual([1]);
    expect(searched.filter((id) => id <= 2)).toEqual([0, 2, 2, 2]);
  });
});
