import { afterEach, expect, it, vi } from 'vitest';
import { Watcher } from './watcher.ts';

afterEach(() => void vi.useRealTimers());

function heard(...paths: string[]) {
  vi.useFakeTimers();
  const onChanges = vi.fn();
  const watcher = new Watcher(onChanges);
  for (const path of paths)
    watcher.hear('id', [{ type: 'modified', relativePathComponents: path.split('/') }]);
  vi.runAllTimers();
  return onChanges.mock.calls;
}

it('passes on a save through a temporary file as one edit', () => {
  expect(heard('a/b.md.crswap', 'a/b.md', 'a/b.md')).toEqual([[new Map([['id', [['a', 'b.md']]]]), true]]);
});

it('takes no notice of what apps write for themselves', () => {
  expect(heard('.obsidian/workspace.json', '.git/index', 'logseq/bak/pages/a.md')).toEqual([]);
});

it.each(['Projects', 'a.png', '.obsidian/templates.json', '.a.md.icloud', ''])(
  'asks for a rescan for “%s”',
  (path) => {
    expect(heard(path)).toEqual([[new Map(), false]]);
  },
);
