import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { createMemory, type Memory } from '../../diary/memory.ts';
import { bytesOf } from '../archive/source-file.ts';
import { readZip } from '../archive/zip-reader.ts';
import { zipToBlob } from '../archive/zip-writer.ts';
import { DRAFT_LINK } from '../reading/attachments.ts';
import { read } from '../testing/files.ts';
import type { Draft } from '../types.ts';
import { bookPieces } from './book.ts';
import { CSV_HEADER, csvRowOf } from './csv.ts';
import { jsonLineOf } from './json-lines.ts';
import { markdownFiles } from './markdown.ts';

const SEED = 20_230_714;
const TRAPS = [
  '---',
  '\n---\n',
  '\n',
  '\r\n',
  ' ',
  '#tag',
  '[[page]]',
  '## 2020-01-01\n',
  'null',
  '2021',
  ': ',
  '"',
  '\\',
  '../',
  '=1+1',
  '{{date}}',
  'id:: 1',
  'CON',
  'e\u0301',
  '$&',
  '![](a.png)',
];

const words = fc
  .array(fc.oneof(fc.constantFrom(...TRAPS), fc.string({ unit: 'grapheme', maxLength: 8 })), { maxLength: 5 })
  .map((parts) => parts.join(''));
const instant = fc
  .date({ min: new Date(0), max: new Date(4e12), noInvalidDate: true })
  .map((date) => date.toISOString());
const degrees = (limit: number) =>
  fc.integer({ min: -limit * 1e4, max: limit * 1e4 }).map((value) => value / 1e4);

const anyMemory = fc
  .record({
    text: words,
    markup: fc.constantFrom(undefined, 'plain' as const),
    title: fc.option(words),
    when: fc.option(
      fc.tuple(instant, fc.constantFrom(4, 7, 10, 16, 19)).map(([iso, length]) => iso.slice(0, length)),
    ),
    createdAt: instant,
    editedAt: instant,
    journal: words,
    kind: fc.constantFrom('entry' as const, 'message' as const),
    sequence: fc.nat(9),
    place: fc.option(
      fc.oneof(
        fc.record({ name: words }),
        fc.record({ name: words, latitude: degrees(90), longitude: degrees(180) }),
      ),
    ),
    author: fc.option(words),
    people: fc.array(words, { maxLength: 2 }),
    tags: fc.array(words, { maxLength: 2 }),
    starred: fc.boolean(),
    extra: fc.dictionary(
      words,
      fc.oneof(words, fc.integer(), fc.boolean(), fc.array(words, { maxLength: 2 })),
      { maxKeys: 2 },
    ),
    files: fc.array(
      fc.record({
        name: fc.oneof(words, fc.constantFrom('a (1).png', 'b.md', 'c.zip')),
        isShown: fc.boolean(),
      }),
      { maxLength: 2 },
    ),
  })
  .map(({ files, ...fields }): Memory => {
    const attachments = files.map(({ name }) => ({
      id: createMemory().id,
      name,
      mediaType: 'image/png',
      size: 24,
    }));
    const shown = attachments
      .filter((_, index) => files[index]?.isShown)
      .map(({ id }) => `![a](attachment:${id})`);
    return createMemory({ ...structuredClone(fields), text: shown.join('') + fields.text, attachments });
  });

const memories = fc.array(anyMemory, { minLength: 1, maxLength: 4 });

/** Each attachment's bytes are its id. */
const markdownZip = (list: Memory[]) =>
  zipToBlob(markdownFiles(list, async ({ id }) => new Blob([id]).stream()));

async function memoryOf(draft: Draft) {
  const { format: _format, isIdUnique: _isIdUnique, missing: _missing, sourceId, ...fields } = draft;
  const attachments = await Promise.all(
    draft.attachments.map(async ({ name, mediaType, file }) => ({
      id: Buffer.from(await bytesOf(file.stream())).toString(),
      name,
      mediaType,
      size: file.size,
    })),
  );
  const text = draft.text.replace(DRAFT_LINK, (_, index) => `attachment:${attachments[index]?.id}`);
  return createMemory({ ...fields, id: sourceId, text, attachments } as Memory);
}

describe('an export that is imported again', () => {
  it('loses nothing as Markdown', async () => {
    const property = fc.asyncProperty(memories, async (list) => {
      const { drafts, skipped } = await read({ 'export.zip': await markdownZip(list) });
      expect(await Promise.all(drafts.map(memoryOf))).toEqual(list);
      expect(skipped).toEqual([]);
    });
    await fc.assert(property, { seed: SEED, numRuns: 80 });
  });

  it('loses only its attachments as JSON Lines', async () => {
    const property = fc.asyncProperty(memories, async (list) => {
      const { drafts } = await read({ 'export.jsonl': list.map(jsonLineOf).join('') });
      expect(await Promise.all(drafts.map(memoryOf))).toEqual(
        list.map((memory) => ({ ...memory, attachments: [] })),
      );
    });
    await fc.assert(property, { seed: SEED, numRuns: 100 });
  });

  it('keeps words, dates and details as CSV', async () => {
    const fields = {
      when: '2021-03-03T09:05',
      title: '=Sums',
      text: '- one, "two"\n- three',
      journal: 'Trips',
      place: { name: 'Lima', latitude: -12, longitude: -77 },
      people: ['Ana', 'Bo'],
      tags: ['a b'],
      starred: true,
    };
    expect((await read({ 'export.csv': CSV_HEADER + csvRowOf(createMemory(fields)) })).drafts).toMatchObject([
      fields,
    ]);
  });
});

it('gives Markdown files names that every system allows, and that differ by more than case', async () => {
  const list = ['A/B: c?', 'a b c', '..'].map((title) =>
    createMemory({ title, when: '2021-03-03T09:05', journal: 'con' }),
  );
  expect((await readZip(await markdownZip(list), '')).map(({ path }) => path)).toEqual([
    'con_/2021/2021-03-03 0905 A B c.md',
    'con_/2021/2021-03-03 0905 a b c ~2.md',
    'con_/2021/2021-03-03 0905.md',
  ]);
});

it('writes no CSV cell that a spreadsheet would run', () => {
  const formula = fc
    .tuple(fc.constantFrom('', ' ', '\t', '\r', '\n'), fc.constantFrom('=', '+', '-', '@', '＝'), words)
    .map((parts) => parts.join(''));
  const property = fc.property(anyMemory, formula, (memory, text) => {
    const [cells = []] = Papa.parse<string[]>(csvRowOf({ ...memory, text, title: text, tags: [text] }), {
      delimiter: ',',
    }).data;
    expect(cells).toHaveLength(CSV_HEADER.split(',').length);
    expect(cells.filter((cell) => /^\s*[=+\-@＝]|^[\t\r]/.test(cell))).toEqual([]);
  });
  fc.assert(property, { seed: SEED });
});

describe('the book', () => {
  async function bookOf(list: Partial<Memory>[]) {
    const pictureOf = async ({ name }: { name: string }) =>
      name.endsWith('.png') ? 'data:image/png;base64,AAAA' : null;
    let html = '';
    for await (const piece of bookPieces(list.map(createMemory), {
      title: '<Mine>',
      locales: ['en-GB'],
      pictureOf,
    }))
      html += piece;
    return html;
  }

  it('goes by year and month, with one heading for a chat’s day', async () => {
    const message = { kind: 'message' as const, journal: 'Chat', when: '2022-01-08T10:00', author: 'Ana' };
    const html = await bookOf([
      { when: '2021' },
      { when: '2021-12-31', title: 'Eve' },
      message,
      message,
      { when: null, title: 'Once' },
    ]);
    const headings = Array.from(html.matchAll(/<h[234][^>]*>(.*?)<\/h/g), ([, text]) =>
      text?.replace(',', ''),
    );
    expect(headings).toEqual([
      '2021',
      '⁂',
      'December',
      'Friday 31 December · Eve',
      '2022',
      'January',
      'Saturday 8 January · Chat',
      'Undated',
      'Once',
    ]);
  });

  it('keeps each chat’s day together', async () => {
    const html = await bookOf(
      ['A1', 'B1', 'A2', 'B2'].map((text, at) => ({
        kind: 'message',
        journal: text.charAt(0),
        when: `2022-01-08T10:0${at}`,
        text,
      })),
    );
    expect(html.match(/· [AB]|[AB]\d/g)).toEqual(['· A', 'A1', 'A2', '· B', 'B1', 'B2']);
  });

  it('shows the diary’s own photos, and keeps everything else as text', async () => {
    const attachments = ['a.png', 'b.pdf'].map((name) => ({
      id: name.charAt(0),
      name,
      mediaType: '',
      size: 1,
    }));
    const text =
      '**bold** <script>alert(1)</script>\n\n<img src=x onerror=y>\n\n![far](https://example.com/a.png) [go](javascript:x) ![](attachment:a)';
    const html = await bookOf([{ text, title: '<b>', tags: ['<i>'], attachments }]);
    expect(html).toContain('<strong>bold</strong> &lt;script&gt;alert(1)&lt;/script&gt;');
    expect(html).toContain('Attached: b.pdf');
    expect(html.match(/<img[^>]*>/g)).toEqual(['<img src="data:image/png;base64,AAAA" alt="a.png">']);
    expect(html).not.toMatch(/<script|<i>|<Mine>|javascript:|example\.com/);
  });
});
