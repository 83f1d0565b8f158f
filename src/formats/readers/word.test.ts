import { describe, expect, it } from 'vitest';
import { docxOf, odtOf, PICTURE, paragraph, run, wordPart } from '../testing/documents.ts';
import { attachmentsOf, entriesOf, PHOTO, read } from '../testing/files.ts';

const table = (...rows: string[][]) =>
  `<w:tbl>${rows.map((cells) => `<w:tr>${cells.map((cell) => `<w:tc>${paragraph(cell)}</w:tc>`).join('')}</w:tr>`).join('')}</w:tbl>`;
const heading = (text: string) => paragraph(text, '<w:pStyle w:val="Heading1"/>');

describe('Word', () => {
  it('keeps an entry with no structure as plain text, and escapes the signs in one that has', async () => {
    const item = (text: string, level: number) =>
      paragraph(text, `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="1"/></w:numPr>`);
    const numbering = wordPart(
      'numbering',
      '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/></w:lvl><w:lvl w:ilvl="1"><w:numFmt w:val="bullet"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
    );
    const body = [
      heading('14. März 1998'),
      paragraph('# of people? 2*3*4'),
      heading('16. März 1998 – Markt'),
      paragraph('# of people? 2*3*4'),
      item('eggs', 0),
      item('brown', 1),
      item('flour', 0),
      table(['What', 'Cost'], ['a|b', '*3*']),
      paragraph(run('I was ') + run('hap', '<w:strike/>') + run('py ', '<w:strike/>') + run('tired')),
    ];
    const { drafts } = await read({ 'd.docx': await docxOf(body, { 'word/numbering.xml': numbering }) });
    expect(drafts[0]).toMatchObject({ when: '1998-03-14', text: '# of people? 2*3*4', markup: 'plain' });
    expect(drafts[1]).toMatchObject({ when: '1998-03-16', title: 'Markt' });
    expect(drafts[1]?.markup).toBeUndefined();
    expect(drafts[1]?.text.split('\n\n')).toEqual([
      '\\# of people? 2\\*3\\*4',
      '1. eggs\n    - brown\n2. flour',
      '| What | Cost |\n| --- | --- |\n| a\\|b | \\*3\\* |',
      'I was ~~happy~~ tired',
    ]);
  });

  it('gives each entry its own pictures and footnotes', async () => {
    const body = [
      paragraph(`<w:fldSimple w:instr="DATE">${run('3 May 2001')}</w:fldSimple>${PICTURE}`),
      paragraph(`${run('Met Ida.')}<w:r><w:footnoteReference w:id="2"/></w:r>`),
      paragraph('Rain later.'),
      paragraph(run('4 May 2001', '<w:b/>') + run(': Dry.')),
    ];
    const notes = wordPart('footnotes', `<w:footnote w:id="2">${paragraph('My cousin.')}</w:footnote>`);
    const { drafts } = await read({
      'd.docx': await docxOf(body, { 'word/footnotes.xml': notes, 'word/media/photo.png': PHOTO }),
    });
    expect(drafts.map(({ when, text }) => [when, text])).toEqual([
      ['2001-05-03', '![](attachment:draft-0)\n\nMet Ida. [1]\n\nRain later.\n\n[1] My cousin.'],
      ['2001-05-04', 'Dry.'],
    ]);
    expect(await attachmentsOf(drafts[0]!)).toEqual({ 'picture-1.png': PHOTO });
  });

  it('reads a diary kept as a table, and a folder with a file for each day', async () => {
    const rows = table(['Date', 'Entry'], ['13/05/2001', 'Swam.'], ['02/06/2001', 'Rowed.']);
    expect(await entriesOf({ 'd.docx': await docxOf([rows]) })).toEqual([
      ['2001-05-13', 'Swam.'],
      ['2001-06-02', 'Rowed.'],
    ]);
    const day = await docxOf([paragraph('Swam.')]);
    expect(await entriesOf({ 'Diary/2001-05-13 Lake.docx': day, 'Diary/~$01-05-13 Lake.docx': 'x' })).toEqual(
      [['2001-05-13', 'Lake | Swam.']],
    );
  });

  it('says what it leaves out or cannot date', async () => {
    const body = [paragraph(`${run('Thinking.')}<m:oMath><m:r><m:t>mc2</m:t></m:r></m:oMath>${PICTURE}`)];
    const parts = {
      'word/header1.xml': wordPart('hdr', paragraph('Private')),
      'word/charts/chart1.xml': '<c/>',
    };
    const { warnings, missing } = await read({ 'd.docx': await docxOf(body, parts) });
    expect(warnings.map(({ why }) => why).join('\n')).toMatch(/undated.*chart.*mc2 Private/s);
    expect(missing).toEqual([{ where: 'd.docx', why: 'picture-1.png' }]);
  });

  it('refuses a locked, cut-off or broken file with the cause', async () => {
    const whole = await docxOf([paragraph('Swam.')]);
    await expect(read({ 'd.docx': Buffer.from('d0cf11e0a1b11ae1', 'hex') })).rejects.toThrow(/encrypted/);
    await expect(read({ 'd.docx': whole.slice(0, 300) })).rejects.toThrow(/incomplete/);
    await expect(read({ 'd.docx': await docxOf(['<w:p><w:t <']) })).rejects.toThrow(/damaged Word/);
  });
});

describe('OpenDocument', () => {
  it('keeps headings, spaces, lists, tables, pictures, links and notes, and not what was deleted', async () => {
    const cells = (...texts: string[]) =>
      `<table:table-row>${texts.map((text) => `<table:table-cell><text:p>${text}</text:p></table:table-cell>`).join('')}</table:table-row>`;
    const body = [
      '<text:tracked-changes><text:deletion><text:p>Gone</text:p></text:deletion></text:tracked-changes>',
      '<text:h text:outline-level="2"><text:span>3 M</text:span>ay 2001</text:h>',
      '<text:p>Met<text:s/>Ida<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>My cousin.</text:p></text:note-body></text:note><text:line-break/>at <text:a xlink:href="https://example.org/mill">mill</text:a>',
      '<draw:frame><draw:text-box><text:p><draw:frame><draw:image xlink:href="Pictures/a.png"/></draw:frame>The weir</text:p></draw:text-box></draw:frame></text:p>',
      '<text:section><text:h text:outline-level="2">4 May 2001</text:h>',
      '<text:list text:style-name="L1"><text:list-item><text:p>a*b*</text:p><text:list><text:list-item><text:p>c</text:p></text:list-item></text:list></text:list-item></text:list>',
      `<table:table><table:table-header-rows>${cells('What', 'Cost')}</table:table-header-rows>${cells('Tea', '2')}</table:table></text:section>`,
    ];
    const styles =
      '<text:list-style style:name="L1"><text:list-level-style-number/><text:list-level-style-bullet/></text:list-style>';
    const { drafts } = await read({ 'd.odt': await odtOf(body, styles, { 'Pictures/a.png': PHOTO }) });
    expect(drafts.map(({ when, text }) => [when, text])).toEqual([
      [
        '2001-05-03',
        'Met Ida [1]\nat mill (https://example.org/mill)\n\nThe weir\n\n![](attachment:draft-0)\n\n[1] My cousin.',
      ],
      ['2001-05-04', '1. a\\*b\\*\n    - c\n\n| What | Cost |\n| --- | --- |\n| Tea | 2 |'],
    ]);
    expect(await attachmentsOf(drafts[0]!)).toEqual({ 'a.png': PHOTO });
  });

  it('refuses one with a password', async () => {
    const locked = await odtOf([], '', { 'META-INF/manifest.xml': '<manifest:encryption-data/>' });
    await expect(read({ 'd.odt': locked })).rejects.toThrow(/encrypted/);
  });
});
