import assert from 'node:assert/strict';
import { BY_MEANING, SIX_ENTRIES } from '../../e2e/support/six-entries.ts';
import { unlockBackup } from '../../src/engine/features/backup/unlock-backup.ts';
import { findBackup } from '../../src/formats/backup/find-backup.ts';
import type { RunningServer } from '../serve/server.ts';
import { eventually, type User } from './user.ts';

const PASSPHRASE = 'correct horse battery';
const WRITTEN = 'Sat up late with the telescope and saw the rings of Saturn.';
const WRITTEN_BY_MEANING = { query: 'astronomy, looking at a planet', finds: 'rings of Saturn' };

/** Every engine shares the open lock and queues for the indexer's, so those locks count the engines. */
function expectEngines({ driver }: User, count: 0 | 1): Promise<void> {
  return eventually(async () => {
    const names = (await driver.evaluate(
      'navigator.locks.query().then(({ held, pending }) => [...held, ...pending].map((lock) => lock.name))',
    )) as string[];
    const counts = ['whenabouts-open', 'whenabouts-indexer'].map(
      (lock) => names.filter((name) => name === lock).length,
    );
    assert.deepEqual(counts, [count, count], `The locks are ${names.join(', ')}.`);
  });
}

async function unlock(user: User): Promise<void> {
  await user.fill('Passphrase', PASSPHRASE);
  await user.press('Unlock');
}

/** What is done in each browser, in this order. */
export const SCENARIO: Record<string, (user: User, server: RunningServer) => Promise<void>> = {
  async 'import and write'(user, { url }) {
    await user.driver.open(url);
    const lines = SIX_ENTRIES.map((row, at) => JSON.stringify({ id: `row-${at}`, scope: 'diary', ...row }));
    await user.importFile('memories.jsonl', lines.join('\n'));
    await user.write(WRITTEN);
  },

  async 'search by meaning, with one engine'(user) {
    await user.find(BY_MEANING);
    await user.find(WRITTEN_BY_MEANING);
    await expectEngines(user, 1);
  },

  async 'leave, and press Back'(user, { url }) {
    await user.driver.open(`${url}/third-party-notices.txt`);
    // A page that is kept for Back must not hold up another tab.
    await expectEngines(user, 0);
    await user.driver.evaluate('void setTimeout(() => history.back())');
    await user.write('Came back to say that the kettle has boiled.');
    await expectEngines(user, 1);
  },

  async lock(user) {
    await user.goTo('Settings');
    await user.press('Set a passphrase');
    await user.fill('New passphrase', PASSPHRASE);
    await user.fill('Repeat it', PASSPHRASE);
    await user.press('Next');
    await user.act('press', 'input[type=checkbox]', 'recovery key');
    await user.press('Turn on the lock');
    await user.press('Lock now');
    await user.see('Your diary is locked');
    await unlock(user);
  },

  async 'back up'(user) {
    await user.goTo('Settings');
    await user.act('catchDownload');
    await user.press('Back up now');
    const file = new Blob([Buffer.from(String(await user.act('caughtDownload')), 'base64')]);
    const { backup } = await unlockBackup(await findBackup(file, 'backup.zip'), PASSPHRASE);
    const texts: string[] = [];
    for await (const entries of backup.entries()) texts.push(...entries.map(({ memory }) => memory.text));
    assert.equal(texts.length, SIX_ENTRIES.length + 2);
    assert.ok(texts.includes(WRITTEN), 'The backup lacks the entry that was written.');
  },

  async 'work offline'(user, server) {
    await user.goTo('Search');
    await user.see('Ready offline');
    await server.close();
    await user.driver.open(server.url);
    await unlock(user);
    await user.find(BY_MEANING);
  },
};
