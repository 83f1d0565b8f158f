import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { attachmentsOf, entriesOf, PHOTO, read } from '../testing/files.ts';

beforeEach(() => vi.stubEnv('TZ', 'UTC'));
afterEach(() => vi.unstubAllEnvs());

const TYPED = '2*3*4 and [[this]] [a](b.md)\n# of people?\n- 5 degrees\nid:: 7';
const enex = (note: string) => ({ 'n.enex': `<en-export><note>${note}</note></en-export>` });
const standardNotes = (content: object, ...others: object[]) => ({
  'b.txt': {
    items: [{ content_type: 'Note', uuid: 'n', created_at: '2021-03-03T10:00:00Z', content }, ...others],
  },
});
const superNote = (...children: object[]) => ({
  noteType: 'super',
  text: JSON.stringify({ root: { children } }),
});

describe('text that is not Markdown', () => {
  it.each([
    ['WhatsApp', { 'WhatsApp.txt': `14/10/2021, 10:00 - Ana: ${TYPED}` }],
    ['Keep', { 'k.json': { createdTimestampUsec: 1614814200000000, textContent: TYPED } }],
    ['a text file', { 'd.txt': `2021-03-03\n${TYPED}` }],
    ['jrnl', { 'j.txt': `[2021-03-03 10:00] Sums\n${TYPED}` }],
    ['Daylio', { 'd.csv': `full_date,time,mood,activities,note\n2021-03-03,10:00,good,,"${TYPED}"` }],
    ['Standard Notes', standardNotes({ noteType: 'plain-text', text: TYPED })],
    ['Simplenote', { 'n.json': { activeNotes: [{ content: `Sums\n${TYPED}` }] } }],
    ['JSON', { 'm.json': [{ text: TYPED }] }],
    ['Diarium', { 'd.json': [{ date: '2021-03-03', html: TYPED.replaceAll('\n', '<br>') }] }],
    ['Evernote', enex(`<content><![CDATA[<div>${TYPED.replaceAll('\n', '<br/>')}</div>]]></content>`)],
  ])('is plain and unchanged from %s', async (_, files) => {
    expect((await read(files)).drafts).toMatchObject([{ text: TYPED, markup: 'plain' }]);
  });

  it('stays Markdown where the app says that it is', async () => {
    const { drafts } = await read({
      'n.json': { activeNotes: [{ content: '# A\n*b*', markdown: true }] },
      ...standardNotes({ noteType: 'markdown', text: '*c*' }),
    });
    expect(drafts.map(({ text, markup }) => [text, markup])).toEqual([
      ['*b*', undefined],
      ['*c*', undefined],
    ]);
  });

  it('keeps a leading hash sign in a title', async () => {
    expect(await entriesOf({ 'j.txt': '[2021-03-03 10:00] # of guests\nSix' })).toEqual([
      ['2021-03-03T10:00', '# of guests | Six'],
    ]);
    expect(await entriesOf({ 'v/2021-03-03.txt': '# of guests\nSix' })).toEqual([
      ['2021-03-03', '# of guests\nSix'],
    ]);
  });

  it('is escaped beside a list, but not in a title or a date', async () => {
    const page = '<p>14. Mai 2023</p><ul><li>2*3*4</li></ul><h2>15 May 2023 - f**k</h2><p>&gt;:(</p>';
    expect(await entriesOf({ 'p.html': page })).toEqual([
      ['2023-05-14', '- 2\\*3\\*4'],
      ['2023-05-15', 'f**k | \\>:('],
    ]);
  });
});

describe('what is not words', () => {
  it('makes a task list of Evernote’s tasks, where they stood', async () => {
    const task = (title: string, status: string, weight: string) =>
      `<task><title>${title}</title><taskStatus>${status}</taskStatus><sortWeight>${weight}</sortWeight><taskGroupNoteLevelID>g-1</taskGroupNoteLevelID></task>`;
    const content =
      '<div>Pack</div><div style="--en-task-group:true; --en-id:g-1;"><div>Content not supported</div></div><div>Go</div>';
    const note = `<content><![CDATA[${content}]]></content>${task('Tent', 'open', 'J')}${task('Map', 'completed', 'B')}`;
    expect(await entriesOf(enex(note))).toEqual([[null, 'Pack\n\n- [x] Map\n- [ ] Tent\n\nGo']]);
  });

  it('keeps the files inside a Super note, and lists the rest', async () => {
    const note = superNote(
      {
        type: 'paragraph',
        children: [
          { type: 'text', text: '2*3' },
          { type: 'text', text: '*4' },
        ],
      },
      {
        type: 'inline-file',
        fileName: 'heron.png',
        src: `data:image/png;base64,${PHOTO.toString('base64')}`,
      },
      { type: 'snfile', fileUuid: 'f' },
      { type: 'tweet', id: '1' },
    );
    const file = (uuid: string, name: string) => ({
      content_type: 'SN|File',
      uuid,
      content: { name, references: [{ uuid: 'n' }] },
    });
    const { drafts, missing, warnings } = await read(
      standardNotes(note, file('f', 'lease.pdf'), file('g', 'key.jpg')),
    );
    expect(drafts).toMatchObject([{ text: '2\\*3\\*4\n\n![](attachment:draft-0)' }]);
    expect(await attachmentsOf(drafts[0]!)).toEqual({ 'heron.png': PHOTO });
    expect(missing.map(({ why }) => why)).toEqual(['lease.pdf', 'key.jpg']);
    expect(warnings).toMatchObject([{ why: expect.stringContaining('“tweet” was left out') }]);
  });
});

describe('a date in a name or a title', () => {
  it('dates a Notion page, and the preview names the property that differs', async () => {
    const page = (due: string) => ({
      [`n/Day ${'a'.repeat(32)}.md`]: `# @November 19, 2024\n\n${due}\n\nRain.`,
    });
    expect(await read(page('Review: December 1, 2024'))).toMatchObject({
      drafts: [{ when: '2024-11-19', extra: { Review: 'December 1, 2024' } }],
      warnings: [{ why: expect.stringContaining('December 1, 2024') }],
    });
    expect(await read(page('Date: November 19, 2024 9:30 PM'))).toMatchObject({
      drafts: [{ when: '2024-11-19T21:30' }],
      warnings: [],
    });
  });

  it('is pointed out where another date wins', async () => {
    const { warnings } = await read({
      'v/2020-01-01.md': '---\ndate: 2021-02-02\n---\nA.',
      ...standardNotes({ title: '1 March 2021', text: 'B.' }),
    });
    expect(warnings.map(({ why }) => why)).toEqual([
      'It is dated 2021-03-03, although its title is “1 March 2021”.',
      'It is dated by its property “2021-02-02”, although its name says “2020-01-01”.',
    ]);
  });

  it('dates the prose above a file’s dated headings, unless it is the day of an export', async () => {
    const text = 'We set off at dawn.\n\n## 2023-01-06\nA.\n\n## 2023-01-07\nB.';
    expect((await entriesOf({ 'v/2023-01-05 Trip.md': text }))[0]).toEqual([
      '2023-01-05',
      'Trip | We set off at dawn.',
    ]);
    expect((await entriesOf({ 'Diary 2025-01-15.md': text }))[0]).toEqual([null, 'We set off at dawn.']);
  });

  it.each(['v/2023-01.md', 'v/January 2023.md', 'v/2023/01.md', 'v/2023/January.md'])(
    'gives the month of %s',
    async (path) => {
      expect(await entriesOf({ [path]: 'A slow month.' })).toEqual([['2023-01', 'A slow month.']]);
      expect(await entriesOf({ [path]: 'A slow month.\n\n## 5\nA.\n\n## Friday 6th\nB.' })).toEqual([
        ['2023-01', 'A slow month.'],
        ['2023-01-05', 'A.'],
        ['2023-01-06', 'B.'],
      ]);
    },
  );

  it.each([
    ['.obsidian/daily-notes.json', { format: 'DD.MM.YY' }, '05.03.24'],
    ['.obsidian/daily-notes.json', { format: 'YY/MMM/[Day] Do, ddd' }, '24/Mar/Day 5th, Tue'],
    ['.obsidian/plugins/periodic-notes/data.json', { daily: { format: 'MMDDYYYY' } }, '03052024'],
    [
      'logseq/config.edn',
      '{;; :journal/file-name-format "yyyy_MM_dd"\n :journal/file-name-format "MM_dd_yy"}',
      '03_05_24',
    ],
  ])('is read as %s says: %j', async (settings, content, name) => {
    expect(await entriesOf({ [`v/${settings}`]: content, [`v/d/${name}.md`]: 'A.' })).toEqual([
      ['2024-03-05', 'A.'],
    ]);
  });
});

describe('a generic reader says so', () => {
  const entry = { date: '2021-03-03', text: 'A.' };
  const sentence = 'We walked along the canal until it got dark.';

  it.each([
    [{ 'v/Idea.md': 'Bees', 'v/2021-03-03.md': 'A.' }, /v\/Idea.md: No date/],
    [{ 'm.json': [entry, { text: 'B.', stamp: '2021-03-04' }] }, /entry 2: No date/],
    [{ 'd.csv': 'date,text\n2021-03-03,A.\n,B.' }, /row 3: No date/],
    [{ 'd.txt': '<?xml version="1.0"?><days><day>A.</day></days>' }, /looks like XML/],
    [{ 'd.txt': 'BEGIN:VCALENDAR\nSUMMARY:A.' }, /looks like a calendar/],
    [
      { 'd.txt': 'Entry 1\nWritten: 2021-03-03\nA.\nEntry 2\nWritten: 2021-03-04\nB.' },
      /several dated records/,
    ],
    [{ 'd.md': 'Ana (3 March 2021, 10:00) Hi\nBo (3 March 2021, 10:05) Hello' }, /several dated records/],
    [{ 'm.json': { description: 'My export', days: [entry], dreams: [entry] } }, /Left out: “dreams”/],
    [{ 'm.json': [{ ...entry, evening: sentence }] }, /words in “evening”/],
    [{ 'm.json': [{ ...entry, photos: [{ file: 'a.jpg' }] }] }, /files that “photos” names/],
    [
      { 'm.json': [entry, { ...entry, text: ['See ', { type: 'link', text: 'this' }] }] },
      /entry 2: Its text is in pieces/,
    ],
    [{ 'm.json': [{ ...entry, text: '{"ops": [{"insert": "A."}]}' }] }, /data that is not understood/],
  ])('of %j', async (files, warning) => {
    expect((await read(files)).warnings.map(({ where, why }) => `${where}: ${why}`).join('\n')).toMatch(
      warning,
    );
  });

  it('once, however many files are undated', async () => {
    const files = Object.fromEntries(['a', 'b', 'c', 'd', 'e'].map((name) => [`v/${name}.md`, 'Bees']));
    expect((await read(files)).warnings).toMatchObject([{ where: 'v/a.md; v/b.md; v/c.md and 2 more' }]);
  });
});
