import { createMemory } from '../../diary/memory.ts';
import type { Vault } from '../types.ts';

export const MARKERS = [
  'marmalade',
  'Priyanka',
  'Whitby',
  '2019-07-14',
  'harbour',
  'lighthouse',
  'unsent',
  'vector',
];

/** Stores one of everything that a diary can hold, with the marker words spread over them. */
export async function fillDiary(vault: Vault) {
  const { diary, index } = await vault.stores();
  const photo = await diary.attachments.put(new Blob(['a lighthouse in pixels']), {
    name: 'harbour.jpg',
    mediaType: 'image/jpeg',
  });
  const { memory: draft } = await diary.save(
    createMemory({
      text: 'Bought marmalade by the sea, and lost my hat on the way home.',
      when: '2019-07-14T23:30',
      place: { name: 'Whitby', latitude: 54.49, longitude: -0.61 },
      people: ['Priyanka'],
      tags: ['holiday'],
      attachments: [photo],
    }),
  );
  const { memory } = await diary.save({
    ...draft,
    text: 'Bought marmalade. 🍊',
    title: 'شاطئ',
    starred: true,
  });
  const source = { format: 'whatsapp', id: 'chat-1', importId: 'import-1', digest: 'abc' };
  const message = createMemory({
    text: 'On my way',
    kind: 'message',
    author: 'Priyanka',
    when: '2020',
    source,
    extra: { mood: [1] },
  });
  const trashed = createMemory({ text: 'An undated regret' });
  await diary.add([message, trashed]);
  await diary.trash([trashed.id]);
  await diary.collection('settings').put('settings', { theme: 'dark' });
  const search = { type: 'search', query: 'An unsent letter', confident: false, gap: null } as const;
  await diary
    .collection('log')
    .put('search-1', { version: 1, value: { ...search, shown: [], cited: [], at: '2024-03-01T09:00:00Z' } });
  await index.write([
    ['blocks', 'block-0', new TextEncoder().encode('a vector')],
    ['rows', memory.id, new Uint8Array([1, 2, 3])],
  ]);
  return { memory, photo, trashed };
}

/** All that the user owns, in a form that two diaries can be compared by. */
export async function contentsOf(vault: Vault) {
  const { diary, archive } = await vault.stores();
  const entries = [];
  for await (const batch of archive.entries()) entries.push(...batch);
  const attachments = [];
  for (const attachment of await archive.attachments()) {
    const bytes = await new Response(await diary.attachments.stream(attachment.id)).arrayBuffer();
    attachments.push({ ...attachment, base64: Buffer.from(bytes).toString('base64') });
  }
  return {
    count: await diary.count(),
    entries,
    records: await archive.records(),
    attachments,
    digest: await diary.digest('x'),
  };
}

export async function indexOf(vault: Vault) {
  const { index } = await vault.stores();
  const tables = (['blocks', 'rows'] as const).map(async (table) => {
    const keys = await index.keys(table);
    return { keys, values: (await index.read(table, keys)).map((value) => value && [...value]) };
  });
  return Promise.all(tables);
}
