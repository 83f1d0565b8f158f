import { expect, it } from 'vitest';
import { newBrowserForEachTest } from '../../../store/testing/vaults.ts';
import { backlinksOf, destinationOf } from './links.ts';
import { FakeFolder, linkingDiary } from './testing/folders.ts';

newBrowserForEachTest();

const ID = '60ab6f5b-4bdc-4ef0-a0f8-6cad9dcad2b2';

async function linked(name: string, files: Record<string, string>) {
  const diary = await linkingDiary();
  await diary.link(new FakeFolder(name, files));
  const follow = async (from: string, link: string, anchor = '') =>
    destinationOf(diary.open, (await diary.at(`${name}/${from}`)).id, { name: link, anchor }, true);
  return { diary, follow };
}

it('reads an Obsidian vault: properties, aliases, links, and none of its settings, trash or templates', async () => {
  const { diary, follow } = await linked('My Vault', {
    '.obsidian/templates.json': '{"folder":"Forms"}',
    '.obsidian/app.json': '{"userIgnoreFilters":["Archive/"]}',
    '.trash/Old.md': 'old',
    'Archive/Old.md': 'old',
    'Forms/Film.md': 'form',
    'Films/Alien (1979).md':
      '---\naliases: [Xenomorph]\ndirector: [[Ridley Scott]]\nrating: 9\ncssclass: wide\n---\n',
    'Tagged.md': '---\ntags: [a/b]\n---\n',
    'Home.md': 'See [[Xenomorph|that film]], [it](Films/Alien%20(1979).md) and `[[code]]`.\n![[Log#Plans]]',
    'Log.md': 'Top ^first\n## Plans\nSow.\n### Later\nReap.\n## Done\nNothing.',
    'Films/Log.md': 'Nearer to [[Log]].',
  });
  expect(await diary.paths()).toHaveLength(5);
  const film = await diary.at('My Vault/Films/Alien (1979).md');
  expect(film).toMatchObject({
    title: 'Alien (1979)',
    when: null,
    text: '- **aliases:** Xenomorph\n- **director:** [Ridley Scott](Ridley%20Scott.md)\n- **rating:** 9',
    note: {
      aliases: ['Xenomorph'],
      address: 'obsidian://open?vault=My%20Vault&file=Films%2FAlien%20(1979).md',
    },
  });
  expect(await diary.at('My Vault/Tagged.md')).toMatchObject({ title: 'Tagged', text: '', tags: ['a/b'] });
  expect((await diary.at('My Vault/Home.md')).text).toBe(
    'See [that film](Xenomorph.md), [it](Films/Alien%20%281979%29.md) and `[[code]]`.\n![Log › Plans](Log.md#Plans)',
  );
  expect((await follow('Home.md', 'xenomorph'))?.id).toBe(film.id);
  expect((await follow('Films/Alien (1979).md', 'Log'))?.memory?.note?.path).toBe('My Vault/Films/Log.md');
  expect((await follow('Home.md', 'Log', '^first'))?.block).toBe('Top');
  const { memory, section } = (await follow('Home.md', 'Log', 'Plans'))!;
  expect(memory?.text.slice(section?.start, section?.end)).toBe('## Plans\nSow.\n### Later\nReap.\n');
  expect(await follow('Home.md', 'Ridley Scott')).toBeNull();
  expect(await backlinksOf(diary.open, film.id, 10)).toMatchObject({
    count: 1,
    shown: [{ memory: { title: 'Home' } }],
  });
});

it('reads a Logseq graph: journals, page names, properties, block references and admonitions', async () => {
  const { diary, follow } = await linked('graph', {
    'logseq/config.edn': '{:hidden ["script" "README.md"]}',
    'logseq/bak/pages/old.md': '- old',
    'README.md': 'hidden',
    'journals/2021_03_02.md': `- Met [[Ana]] #walks\n- ((${ID}))\n- #+BEGIN_TIP\n  Bring boots.\n  #+END_TIP`,
    'pages/trips___Why go%3F.md': `alias:: [[reasons]]\ntype:: [[Essay]]\n\n- Because of [[Mar 2nd, 2021]]\n  id:: ${ID}`,
    'pages/walks.md': 'icon:: boot',
  });
  expect(await diary.paths()).toHaveLength(3);
  const day = await diary.at('graph/journals/2021_03_02.md');
  expect(day).toMatchObject({
    when: '2021-03-02',
    text: `- Met [Ana](Ana.md) #walks\n- ![](.md#^${ID})\n- > [!tip]\n  > Bring boots.`,
    note: { address: 'logseq://graph/graph?page=Mar%202nd%2C%202021' },
  });
  const page = await diary.at('graph/pages/trips___Why go%3F.md');
  expect(page).toMatchObject({ title: 'trips/Why go?', note: { aliases: ['trips/Why go?', 'reasons'] } });
  expect((await follow('journals/2021_03_02.md', '', `^${ID}`))?.block).toBe('Because of Mar 2nd, 2021');
  expect((await follow('pages/trips___Why go%3F.md', 'Mar 2nd, 2021'))?.id).toBe(day.id);
  expect((await backlinksOf(diary.open, (await diary.at('graph/pages/walks.md')).id, 10)).count).toBe(1);
});

it('leaves code as it was typed', async () => {
  const code = '- ```\n  id:: 7\n  title:: [[x]] #y\n  ```';
  const { diary } = await linked('Notes', { 'Syntax.md': code });
  expect(await diary.all()).toMatchObject([{ title: 'Syntax', text: code, tags: [] }]);
});

it('reads a note the same with Windows line ends and a byte order mark', async () => {
  const text = '---\naliases: [Two]\n---\n# One\n\nWords ^mark\n';
  const { diary } = await linked('Notes', {
    'a/n.md': text,
    'b/n.md': `\ufeff${text.replaceAll('\n', '\r\n')}`,
  });
  const [clean, saved] = (await diary.all()).map(({ title, text, note }) => [
    title,
    text,
    note?.aliases,
    note?.blocks,
  ]);
  expect(saved).toEqual(clean);
  expect(clean).toEqual(['One', 'Words\n\n---\n\n- **aliases:** Two', ['Two'], { mark: 'Words' }]);
});
