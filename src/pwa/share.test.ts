import { expect, it } from 'vitest';
import { receiveShare, takeShared } from './share.ts';

function share(fields: Record<string, string>) {
  return receiveShare(
    new Request('http://localhost/share', { method: 'POST', body: new URLSearchParams(fields) }),
  );
}

it('joins what was shared without repeating it, and gives it once', async () => {
  await share({
    title: 'Tide times',
    text: 'Tide times for Saturday\r\nLow at six',
    url: 'https://example.org/tides',
  });
  await share({ text: 'And bring a towel' });
  expect(takeShared()).toBe(
    'Tide times for Saturday\nLow at six\n\nhttps://example.org/tides\n\nAnd bring a towel',
  );
  expect(takeShared()).toBeNull();
});

it('ignores an empty share', async () => {
  await share({ title: '', text: '  ' });
  expect(takeShared()).toBeNull();
});
