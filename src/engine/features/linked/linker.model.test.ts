import fc from 'fast-check';
import { expect, it } from 'vitest';
import { newBrowser, newBrowserForEachTest } from '../../../store/testing/vaults.ts';
import { FakeFolder, linkingDiary } from './testing/folders.ts';

newBrowserForEachTest();

const NOTES = ['a.md', 'b.md', 'sub/a.md', 'sub/c.txt', '2024-01-05.md', 'Templates/t.md', '.trash/a.md'];
const MEDIA = ['p.png', 'sub/p.png', 'q.pdf'];
const TEXTS = [
  'The heron stood in the weir all morning. #birds',
  'The heron stood in the weir all evening. #birds',
  'The heron stood in the weir all morning, and [[b]] saw it too. #birds/waders',
  '---\nrating: 7\naliases: [Seven]\n---\n',
  'A picture: ![[p.png]] and [[q.pdf]]',
  '## 2023-01-02\nSnow.\n\n## 2023-01-03\nThaw.',
  '## 2023-01-01\nFog.\n\n## 2023-01-02\nSnow again.\n\n## 2023-01-04\nRain.',
  '',
];

const side = fc.constantFrom(0, 1);
const path = fc.constantFrom(...NOTES);
const step = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.record({
      kind: fc.constantFrom('write', 'observed'),
      side,
      path,
      text: fc.constantFrom(...TEXTS),
    }),
  },
  fc.record({
    kind: fc.constant('write'),
    side,
    path: fc.constantFrom(...MEDIA),
    text: fc.constantFrom('one', 'two'),
  }),
  {
    weight: 2,
    arbitrary: fc.record({
      kind: fc.constantFrom('move', 'copy', 'swap'),
      side,
      to: side,
      pick: fc.nat(),
      other: fc.nat(),
    }),
  },
  fc.record({ kind: fc.constantFrom('delete', 'touch'), side, pick: fc.nat() }),
  fc.record({ kind: fc.constant('settings'), side, text: fc.constantFrom('sub', 'other') }),
  {
    weight: 3,
    arbitrary: fc.record({ kind: fc.constantFrom('rescan', 'rescan', 'restart', 'unplugged'), side }),
  },
);

it('ends as a fresh link would, after any changes and rescans', { timeout: 120_000 }, async () => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 30 }), async (steps) => {
    const folders = [
      new FakeFolder('One', {
        'a.md': TEXTS[0]!,
        'b.md': TEXTS[4]!,
        'p.png': 'one',
        '2024-01-05.md': 'Cold.',
      }),
      new FakeFolder('Two', { 'sub/a.md': TEXTS[5]!, 'q.pdf': 'two' }),
    ];
    await newBrowser();
    const diary = await linkingDiary();
    for (const folder of folders) await diary.link(folder);
    const idOf = async (folder: FakeFolder) =>
      ((await diary.folder()).name === folder.name ? await diary.folder() : await diary.folder(1)).id;

    for (const step of steps) {
      const folder = folders[step.side]!;
      const files = [...folder.files.keys()].filter((name) => !name.endsWith('.json'));
      const from = 'pick' in step ? files[step.pick % files.length] : undefined;
      if ('path' in step) folder.write(step.path, step.text);
      if (step.kind === 'observed')
        await diary.linker.followEdits(new Map([[await idOf(folder), [step.path.split('/')]]]));
      if (step.kind === 'settings')
        folder.write('.obsidian/templates.json', JSON.stringify({ folder: step.text }));
      if (step.kind === 'delete' && from) folder.files.delete(from);
      if (step.kind === 'touch' && from) folder.write(from, folder.files.get(from)!.content);
      if ('to' in step && from) {
        const names = MEDIA.includes(from) ? MEDIA : NOTES;
        const [target, to] = [folders[step.to]!, names[step.other % names.length]!];
        const [moved, displaced] = [folder.files.get(from)!, target.files.get(to)];
        folder.move(from, to, target);
        if (step.kind === 'copy') folder.files.set(from, moved);
        if (step.kind === 'swap' && displaced) folder.files.set(from, displaced);
      }
      if (step.kind === 'restart') diary.restart();
      if (step.kind === 'unplugged') folder.failing.set('', 'NotFoundError');
      if (step.kind === 'rescan' || step.kind === 'unplugged') await diary.rescan();
      folder.failing.clear();
    }
    await diary.rescan();
    for (const folder of folders) await diary.linker.settleVanished(await idOf(folder), 'trash');
    const followed = await diary.contents();

    await newBrowser();
    const fresh = await linkingDiary();
    for (const folder of folders) await fresh.link(folder);
    expect(followed).toEqual(await fresh.contents());
  });
  await fc.assert(property, { seed: 15, numRuns: 30 });
});
