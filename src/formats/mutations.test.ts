import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DiaryError } from '../base/errors.ts';
import { isWallClock } from '../diary/when.ts';
import { bytesOf } from './archive/source-file.ts';
import { isZip, readZip } from './archive/zip-reader.ts';
import { type Contents, read } from './testing/files.ts';

const FIXTURES = join(import.meta.dirname, 'fixtures');
const CASES = ['cases', 'cases-2'].flatMap((set) =>
  readdirSync(join(FIXTURES, set)).map((name) => `${set}/${name}`),
);
const SEED = 20_240_229;
/** What a fault in the code reads like, as opposed to a fault in the file. */
const UNEXPLAINED = /could not be read|undefined|null|not a function|not iterable|Invalid |call stack/;
const SIGNS = ['"', '\n', ',', '[', ']', '{', '}', '<', '>', ':', '#', '---', '99', '\0', 'null', '\u200e'];

/** The files of a case. A ZIP counts both as itself and as the folder of its members, which its checksums would shield. */
async function inputsOf(name: string): Promise<Record<string, Buffer>[]> {
  const folder = join(FIXTURES, name);
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path));
  const files = paths.filter((path) => statSync(path).isFile() && !path.endsWith('expected.json'));
  const whole = Object.fromEntries(files.map((path) => [relative(folder, path), readFileSync(path)]));
  const [first] = Object.values(whole);
  const members = first && isZip(first) ? await readZip(new Blob([first]), name).catch(() => []) : [];
  const unpacked = await Promise.all(
    members.map(async (file) => [`export/${file.path}`, Buffer.from(await bytesOf(file.stream()))]),
  );
  return members.length > 0 ? [whole, Object.fromEntries(unpacked)] : [whole];
}

const mutation = fc.record({
  kind: fc.constantFrom('cut', 'flip', 'insert', 'drop', 'repeat'),
  file: fc.nat(),
  at: fc.nat(),
  byte: fc.nat(255),
  sign: fc.constantFrom(...SIGNS),
});

function mutate(bytes: Buffer, { kind, at, byte, sign }: any) {
  const offset = at % (bytes.length + 1);
  const [before, after] = [bytes.subarray(0, offset), bytes.subarray(offset)];
  const parts = {
    cut: [before],
    flip: [before, Buffer.of(byte), after.subarray(1)],
    insert: [before, Buffer.from(sign), after],
    drop: [before, after.subarray(byte)],
    repeat: [before, after.subarray(0, byte), after],
  };
  return Buffer.concat(parts[kind as keyof typeof parts]);
}

async function expectEntriesOrReason(contents: Contents) {
  const reading = await read(contents).catch((error) => error);
  if (reading instanceof Error) {
    expect(reading).toBeInstanceOf(DiaryError);
    expect(reading.message.replace(/“.*?”|\(.*\)/g, '')).not.toMatch(UNEXPLAINED);
    return;
  }
  for (const { why } of reading.skipped) expect(why.replace(/“.*?”|\(.*\)/g, '')).not.toMatch(UNEXPLAINED);
  for (const { when } of reading.drafts) expect(when === null || isWallClock(when)).toBe(true);
}

it.each(CASES.filter((name) => !name.endsWith('README.md')))(
  '%s, cut or mutated, gives entries or a reason',
  async (name) => {
    const inputs = await inputsOf(name);
    const property = fc.asyncProperty(
      fc.constantFrom(...inputs),
      fc.array(mutation, { minLength: 1, maxLength: 4 }),
      (files, changes) => {
        const contents = { ...files };
        const paths = Object.keys(files);
        for (const change of changes) {
          const path = paths[change.file % paths.length]!;
          contents[path] = mutate(contents[path]!, change);
        }
        return expectEntriesOrReason(contents);
      },
    );
    await fc.assert(property, { seed: SEED, numRuns: 40 });
  },
);

// A pattern that backtracks would take many minutes over these, and so run into the suite's time limit.
it.each([
  'a',
  ' ',
  '\n',
  '[',
  '![](',
  '[[a|',
  '<',
  '<a ',
  '-',
  '*',
  '#',
  '"',
  '1',
  '`',
  '```\n',
  ':LOGBOOK:\n',
  '\u200e',
])('a long run of %j is read to its end', async (sign) => {
  const run = `${sign.repeat(300_000 / sign.length)}x`;
  await expectEntriesOrReason({ 'd.md': `---\ntags: a\n---\n2021-03-03 ${run}\n${run}` });
  await expectEntriesOrReason({ 'd.txt': run });
  await expectEntriesOrReason({ 'd.org': `* a${run}\n* <2021-03-03>\n${run}` });
  await expectEntriesOrReason({ 'WhatsApp.txt': `14/10/2021, 10:00 - Ana: a${run}` });
  await expectEntriesOrReason({ 'd.csv': `date,text\n2021-03-03,a${run}` });
});
