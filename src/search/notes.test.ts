import { expect, it } from 'vitest';
import { createMemory } from '../diary/memory.ts';
import { passagesOf } from '../diary/passages.ts';
import { noteAt } from '../diary/testing/notes.ts';
import { language as english } from '../language/en/language.ts';
import { fakeEncoder } from './testing/fake-encoder.ts';
import { testDiary } from './testing/test-diary.ts';

const LONG =
  'Turn the heap once a fortnight and keep it about as damp as a sponge that has been wrung out by hand.';
const garden = {
  id: 'garden',
  title: 'Garden',
  text: `Plans.\n\n## Beds\n### Compost\n${LONG}\n\nAdd straw.\n\n\`\`\`sh\n# no heading\n\`\`\`\n## Pond\nFrogs.\n\n---\n\n- **soil:** clay`,
  note: noteAt('Vault/Projects/Outdoors/Garden.md', { aliases: ['Allotment'] }),
};

it('leads each passage of a note with its title and heading, and cuts at headings', () => {
  expect(passagesOf(createMemory(garden), english).map(({ input }) => input)).toEqual([
    'Garden. Plans.',
    `Garden. ## Beds\n### Compost\n${LONG}`,
    'Garden. Compost. Add straw.\n\n```sh\n# no heading\n```',
    'Garden. ## Pond\nFrogs.',
    'Garden. ---\n\n- **soil:** clay',
  ]);
});

it('embeds only the changed passage after an edit and a move', async () => {
  const diary = await testDiary([garden]);
  await diary.embedAll(fakeEncoder());
  await diary.save({
    ...garden,
    text: garden.text.replace('Frogs', 'Newts'),
    note: noteAt('Vault/Garden.md'),
  });
  expect(await diary.index.embedNext(fakeEncoder())).toBe(1);
});

it('finds a note by its alias and its path, and filters by folder', async () => {
  const diary = await testDiary([garden, { id: 'other', text: 'Frogs again.', when: '2024-03-09' }]);
  const found = (text: string, folder?: string) => diary.ids(text, null, { filters: { folder } });
  expect(await found('"allotment"')).toEqual(['garden']);
  expect(await found('"outdoors"')).toEqual(['garden']);
  expect(await found('"frogs"', 'Vault/Projects')).toEqual(['garden']);
  expect(await found('"frogs"', 'Vault/Pro')).toEqual([]);
});
