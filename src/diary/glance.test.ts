import { expect, it } from 'vitest';
import { FULL_WIDTH, glanceAt } from './glance.ts';
import { createMemory } from './memory.ts';

it.each([
  [{ text: '' }, 0],
  [{ text: 'Rain.' }, 10],
  [{ title: 'Thursday', text: 'Rain.' }, 20],
  [{ kind: 'message', author: 'Noor Haddad', text: 'Yes' }, 20],
  [{ text: 'Gulls ![a recording](attachment:0123456789abcdef01234567)' }, 10],
  [{ text: '今日は雨でした' }, 20],
  [{ text: 'word '.repeat(1000) }, FULL_WIDTH],
] as const)('measures %j', (fields, width) => {
  expect(glanceAt(createMemory(fields)).textWidth).toBe(width);
});

it('tells photos from other files', () => {
  const attachments = [
    ['a.jpg', 'image/jpeg'],
    ['b.HEIC', 'application/octet-stream'],
    ['c.m4a', 'audio/mp4'],
    ['d.pdf', 'application/pdf'],
  ].map(([name, mediaType]) => ({ id: name!, name: name!, mediaType: mediaType!, size: 1 }));
  expect(glanceAt(createMemory({ attachments }))).toMatchObject({
    photoCount: 2,
    otherFiles: ['audio', 'file'],
  });
});
