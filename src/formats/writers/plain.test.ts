import fc from 'fast-check';
import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { describe, expect, it } from 'vitest';
import { createMemory, type Memory } from '../../diary/memory.ts';
import { zipToBlob } from '../archive/zip-writer.ts';
import { bodyOf, fromPlainBody } from '../own-markdown.ts';
import { type Contents, read } from '../testing/files.ts';
import { parseHtml, rawTextOf, select } from '../text/html.ts';
import { entryHtml } from './book-text.ts';
import { CSV_HEADER, csvRowOf } from './csv.ts';
import { jsonLineOf } from './json-lines.ts';
import { markdownFiles } from './markdown.ts';

const SEED = 20_240_229;
const TRAPS = [
  ...'* ** _ __ ` ``` ~ \\ # > - + = === --- | :-: 1. 2) [ ] ( ) ! : < & , ; " \' $ a 7'.split(' '),
  '\n',
  '\n',
  '\n\n',
  ' ',
  ' ',
  '    ',
  '\t',
  '[Tom]: hello',
  '[ ] ',
  ...'2*3*4 >:( [^1] &#32; &amp; <b> <p> <br> ![](a.png) https://example.com/ www.example.com a@b.org'.split(
    ' ',
  ),
];
const typed = fc
  .array(
    fc.oneof(
      { weight: 8, arbitrary: fc.constantFrom(...TRAPS) },
      fc.string({ unit: 'grapheme', maxLength: 3 }),
    ),
    {
      minLength: 1,
      maxLength: 12,
      size: 'max',
    },
  )
  .map((parts) => parts.join(''));

const EXPORTS: Record<string, (list: Memory[]) => Promise<Contents>> = {
  Markdown: async (list) => ({ 'e.zip': await zipToBlob(markdownFiles(list, async () => null)) }),
  'JSON Lines': async (list) => ({ 'e.jsonl': list.map(jsonLineOf).join('') }),
  CSV: async (list) => ({ 'e.csv': CSV_HEADER + list.map(csvRowOf).join('') }),
};
const plain = (text: string) => ({ text, markup: 'plain' as const });
const writtenOf = ({ text, markup }: Pick<Memory, 'text' | 'markup'>) => ({ text, markup });

describe('plain text', () => {
  it.each(Object.entries(EXPORTS))('from a spreadsheet comes back the same from %s', async (_, write) => {
    const property = fc.asyncProperty(fc.array(typed, { minLength: 1, maxLength: 6 }), async (texts) => {
      const rows = ['Rain', ...texts].map((text) => `2021-03-04,"${text.replaceAll('"', '""')}"`);
      const { drafts } = await read({ 'in.csv': ['Date,Text', ...rows].join('\n') });
      expect(drafts[0]).toMatchObject(plain('Rain'));
      const list = drafts.map((draft) => createMemory({ ...writtenOf(draft), when: draft.when }));
      expect((await read(await write(list))).drafts.map(writtenOf)).toEqual(drafts.map(writtenOf));
    });
    await fc.assert(property, { seed: SEED, numRuns: 30 });
  });

  it('reads the same in another Markdown viewer, and comes back letter for letter', () => {
    const wordsIn = (node: Nodes): string => {
      expect(['root', 'paragraph', 'text', 'break', 'link']).toContain(node.type);
      if ('children' in node) return node.children.map(wordsIn).join(node.type === 'root' ? '\n' : '');
      return node.type === 'text' ? node.value.replaceAll('\n', ' ') : '\n';
    };
    const linesOf = (text: string) => text.split('\n').flatMap((line) => line.trim() || []);
    const property = fc.property(typed, (text) => {
      // After a tab, which an import trims, Markdown has no line break.
      fc.pre(!/\t *\n/.test(text));
      const body = bodyOf(plain(text));
      const tree = fromMarkdown(body, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
      expect(linesOf(wordsIn(tree))).toEqual(linesOf(text));
      expect(fromPlainBody(body)).toEqual(plain(text));
    });
    fc.assert(property, { seed: SEED, numRuns: 500 });
  });

  it('is exported with no backslash that it does not need, and with its photos', () => {
    const text = 'A well-made [sic] snake_case #tag (3.50!) <3 D:\\recipes ![](attachment:a)';
    expect(bodyOf(plain(text))).toBe(text);
  });

  it('becomes Markdown once its export is formatted in another editor', () => {
    expect(fromPlainBody('2\\*3 is **six**')).toEqual({ text: '2\\*3 is **six**' });
  });

  it('reads the same in the book', () => {
    const property = fc.property(typed, (text) => {
      const paragraphs = select(parseHtml(entryHtml(plain(text), () => undefined)), 'p');
      expect(paragraphs.map(rawTextOf)).toEqual([text]);
    });
    fc.assert(property, { seed: SEED });
    expect(entryHtml(plain('*a* ![](attachment:a)'), () => '<img>')).toBe('<p class="typed">*a* <img></p>');
  });
});

describe('Markdown in the book', () => {
  const htmlOf = (text: string) => entryHtml({ text }, () => undefined);

  it.each([
    '[Tom]: hello\n[Tom]: bye',
    'Late.[^1]\n\n[^1]: Again',
    'from ~5~ to 6',
    '[laughs](really)',
    '| a |\n| - |\n| b | spare |',
    '- '.repeat(5000),
    `${'*'.repeat(3000)}a${'*'.repeat(3000)}`,
  ])('keeps every word of case %#', (text) => {
    const words = htmlOf(text).replace(/<[^>]+>|\s/g, '');
    expect(words).toBe(text.replace(/\s/g, ''));
  });

  it('still has links by reference, tables and struck words', () => {
    const html = htmlOf(
      '[map][1] ~~no~~\n\n[1]: https://example.com/\n\n| a | b |\n| - | - |\n| c \\| d | e |',
    );
    expect(html).toContain('<a href="https://example.com/" rel="noreferrer">map</a> <del>no</del>');
    expect(html).toContain('<td>c | d</td>');
  });
});

it('keeps names that hold separators, chats and Markdown through CSV', async () => {
  const chat = { kind: 'message' as const, journal: 'Chat with Anna the Plumber', when: '2021-03-03T09:05' };
  const list = [
    { ...chat, ...plain('42'), author: 'Anna' },
    { ...chat, ...plain('-'), author: 'Bo' },
    { text: '**Bold**<br>', tags: ['a, b', 'c;d', 'e|f', '"g"'], people: ['Smith, Jo', 'Al'] },
  ].map(createMemory);
  const details = ({ kind, journal, author, text, markup, tags, people, extra }: Partial<Memory>) => [
    [kind, journal, author, text, markup, tags, people, extra],
  ];
  const { drafts } = await read({ 'e.csv': CSV_HEADER + list.map(csvRowOf).join('') });
  expect(drafts.map((draft) => details({ ...draft, attachments: [] }))).toEqual(list.map(details));
});
