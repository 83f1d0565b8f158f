import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import ReactMarkdown from 'react-markdown';
import { expect, it } from 'vitest';
import { gatherPhotoRuns } from './photo-runs.ts';

function shown(children: string) {
  const options = { isPhoto: (url: string) => url.endsWith('.jpg'), className: 'c' };
  const components = { img: ({ src }: { src?: unknown }) => `[${String(src)[0]}]` };
  return renderToStaticMarkup(
    createElement(ReactMarkdown, { rehypePlugins: [[gatherPhotoRuns, options]], components }, children),
  );
}

it.each([
  [
    '![](a.jpg)\n\n![](b.jpg) ![](c.jpg)\n\nEnd',
    '<div class="c"><div>[a]</div><div>[b]</div><div>[c]</div></div><p>End</p>',
  ],
  ['![](a.jpg)\n\nThen\n\n![](b.jpg)', '<p>[a]</p><p>Then</p><p>[b]</p>'],
  ['![](a.jpg) and ![](b.jpg)', '<p>[a] and [b]</p>'],
  ['![](a.jpg)\n\n![](b.m4a)', '<p>[a]</p><p>[b]</p>'],
])('shows %j', (markdown, html) => {
  expect(shown(markdown)).toBe(html);
});
