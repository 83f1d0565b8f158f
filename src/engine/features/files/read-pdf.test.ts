import { expect, it, vi } from 'vitest';
import { scannedPages } from '../../../diary/file-kinds.ts';
import { unreadText } from '../../../diary/file-text.ts';
import { openDocument } from './pdf/document.ts';
import { readPdf } from './read-pdf.ts';
import { pdfOf } from './testing/pdfs.ts';
import { fixture } from './testing/pictures.ts';

// The real pdf.js, without the worker around it.
vi.mock('./pdf/open-pdf.ts', () => ({
  openPdf: async (content) => (await import('./pdf/document.ts')).openDocument(await content.read()),
}));

async function read(file: Buffer, reached = 0) {
  let text = { ...unreadText('file', 'pdf'), reached };
  for await (const step of readPdf({ content: { read: async () => new Uint8Array(file) }, soFar: text }))
    text = { ...text, ...step, parts: [...text.parts, ...step.parts] };
  return text;
}

it('reads page by page, joins lines and broken words, and runs no script', async () => {
  const lines = ['The tenant keeps no fer-', 'rets at the café,', 'and no geese.', '', '', 'Rent is £640.'];
  const { parts } = await read(pdfOf([{ lines: ['Lease'] }, {}, { lines }]));
  expect(parts).toEqual([
    { page: 1, text: 'Lease' },
    { page: 3, text: 'The tenant keeps no ferrets at the café, and no geese.\nRent is £640.' },
  ]);
  expect(globalThis).not.toHaveProperty('scriptHasRun');
});

it('knows where on the page each stretch is', async () => {
  const pdf = await openDocument(new Uint8Array(pdfOf([{ lines: ['One fer-', 'ret here'] }])));
  const { text, boxes } = await pdf.text(1);
  expect(text.slice(boxes[1].start, boxes[1].end)).toBe('ret here');
  const [left, top, , height] = boxes[1].box;
  expect(left * 595).toBeCloseTo(72);
  expect(top * 842).toBeLessThan(842 - 740);
  expect((top + height) * 842).toBeGreaterThan(842 - 740);
});

it('reads text that needs a character map, and what was typed into a form or a comment', async () => {
  const at = '/Type /Annot /Rect [72 72 300 90]';
  const { parts } = await read(
    pdfOf([
      { japanese: '東京の切符' },
      { lines: ['Name:'], annotation: `<< ${at} /Subtype /Widget /FT /Tx /T (n) /V (Priya Nair) >>` },
      { annotation: `<< ${at} /Subtype /Text /Contents (Ask about the boiler) >>` },
    ]),
  );
  expect(parts.map(({ text }) => text)).toEqual(['東京の切符', 'Name:\nPriya Nair', 'Ask about the boiler']);
});

it('goes on from where it stopped, and says where the limit stopped it', async () => {
  const pages = Array.from({ length: 502 }, (_, at) => ({ lines: [`Sheet ${at + 1}`] }));
  expect(await read(pdfOf(pages), 499)).toMatchObject({
    parts: [{ page: 500, text: 'Sheet 500' }],
    note: 'Only its first 500 pages are searched.',
  });
});

it('takes a page with next to no text for a scan', async () => {
  const typeset = { lines: Array(8).fill('A line of ordinary text.') };
  expect(scannedPages([await read(pdfOf([typeset, {}, { lines: ['Scanned with an app'] }]))])).toEqual([
    2, 3,
  ]);
});

it('reads a file that only forbids printing, and one whose table of objects is lost', async () => {
  expect((await read(fixture('no-printing.pdf'))).parts).toEqual([
    { page: 1, text: 'The safe holds the marmalade.' },
  ]);
  const shifted = pdfOf([{ lines: ['Still here'] }])
    .toString('latin1')
    .replace('\n1 0 obj', '\n\n\n\n\n\n\n1 0 obj');
  expect((await read(Buffer.from(shifted, 'latin1'))).parts).toEqual([{ page: 1, text: 'Still here' }]);
});

it.each([
  ['protected by a password', fixture('password.pdf')],
  ['damaged, or is not a PDF', fixture('cat.jpg')],
  ['damaged, or is not a PDF', Buffer.alloc(0)],
  ['damaged, or is not a PDF', pdfOf([{ lines: ['Cut short'] }]).subarray(0, 200)],
])('says that a file is %s', async (message, file) => {
  await expect(read(file)).rejects.toThrow(message);
});
