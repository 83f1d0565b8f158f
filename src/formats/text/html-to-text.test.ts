import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { expect, it } from 'vitest';
import { htmlToText } from './html-to-text.ts';

const shown = (node) => node.value ?? (node.children ?? []).map(shown).join('');

it('reads as the page’s own characters, whatever signs they are', () => {
  const sign = fc.constantFrom(...'*_~`\\[]()<>#-+=|:!&;. ab1'.split(''), '&amp;', '---', '1. ', '[^1]');
  const line = fc
    .array(sign, { minLength: 1, maxLength: 10 })
    .map((signs) => signs.join('').trim().replace(/ +/g, ' '))
    .filter(Boolean);
  fc.assert(
    fc.property(fc.array(line, { minLength: 1, maxLength: 3 }), (lines) => {
      const html = lines.map((one) => one.replaceAll('&', '&amp;').replaceAll('<', '&lt;')).join('<br>');
      const tree = fromMarkdown(htmlToText(html), {
        extensions: [gfm()],
        mdastExtensions: [gfmFromMarkdown()],
      });
      expect(shown(tree)).toBe(lines.join('\n'));
    }),
    { seed: 12, numRuns: 300 },
  );
});
