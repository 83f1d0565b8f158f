import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { inspect } from './inspect.ts';

const FIXTURES = join(import.meta.dirname, '../../src/formats/fixtures');
const ZONES = ['UTC', 'Pacific/Kiritimati', 'America/Los_Angeles', 'Asia/Kathmandu'];

const names = ['cases', 'cases-2'].flatMap((set) =>
  readdirSync(join(FIXTURES, set), { withFileTypes: true })
    .filter((one) => one.isDirectory())
    .map((one) => `${set}/${one.name}`),
);
const lowerSorted = (tags: string[]) => tags.map((tag) => tag.toLowerCase()).sort();

afterEach(() => vi.unstubAllEnvs());

function expectMemory(memories: any[], wanted: any) {
  const memory = memories.find(({ date, time }) => date === wanted.date && time === wanted.time);
  expect(memory, `a memory at ${wanted.date} ${wanted.time}`).toBeDefined();
  const words = `${memory.title ?? ''}\n${memory.text}`.replaceAll('\u00a0', ' ');
  for (const text of wanted.textIncludes) expect(words).toContain(text);
  for (const text of wanted.textExcludes) expect(words).not.toContain(text);
  expect(lowerSorted(memory.tags)).toEqual(lowerSorted(wanted.tags));
  expect(memory.place ?? '').toContain(wanted.place ?? '');
  expect(memory.people).toEqual(expect.arrayContaining(wanted.people ?? []));
}

describe.each(names)('%s', (name) => {
  const expected = JSON.parse(readFileSync(join(FIXTURES, name, 'expected.json'), 'utf8'));

  it.each(expected.deviceZone ? [expected.deviceZone] : ZONES)('is read as expected in %s', async (zone) => {
    vi.stubEnv('TZ', zone);
    const { result }: any = await inspect(join(FIXTURES, name, expected.input));
    if (expected.ask) return expect(result).toEqual({ ask: expected.ask });
    if (expected.error)
      return expect(result).toEqual({ error: expect.stringMatching(new RegExp(expected.error, 'i')) });
    expect(result.error).toBeUndefined();
    expect(result.memories).toHaveLength(expected.memories.length);
    for (const wanted of expected.memories) expectMemory(result.memories, wanted);
  });
});

it('moves an instant without a zone with the device', async () => {
  vi.stubEnv('TZ', 'Pacific/Kiritimati');
  const { result } = await inspect(join(FIXTURES, 'cases/simplenote-zip/notes.zip'));
  expect(result).toMatchObject({ memories: [{ date: '2019-06-16', time: '01:05' }] });
});

it('names a path that does not exist', async () => {
  expect((await inspect('no/such/diary.txt')).result).toEqual({
    error: 'There is no file or folder at no/such/diary.txt.',
  });
});
