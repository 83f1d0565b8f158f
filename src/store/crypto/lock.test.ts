import { openDB } from 'idb';
import { describe, expect, it, vi } from 'vitest';
import { createMemory } from '../../diary/memory.ts';
import { contentsOf, fillDiary, indexOf, MARKERS } from '../testing/diaries.ts';
import { dumpDatabases, loadDatabases } from '../testing/dump.ts';
import {
  databaseNames,
  failWrites,
  newBrowser,
  newBrowserForEachTest,
  openVault,
  PASSPHRASE,
  RECOVERY_KEY,
  restartBrowser,
  tamper,
} from '../testing/vaults.ts';
import type { Vault } from '../types.ts';
import { createRecoveryKey } from './recovery-key.ts';

// Real Argon2id, made cheap: these tests derive dozens of keys. The version 1 fixtures use the full cost.
vi.mock('hash-wasm', async (original) => {
  const { argon2id } = await original<typeof import('hash-wasm')>();
  return { argon2id: (options: any) => argon2id({ ...options, memorySize: 64 }) };
});

/** Node's own channel cannot carry a CryptoKey to more than one listener. */
class TabChannel {
  static readonly open = new Set<TabChannel>();
  onmessage = (_event: { data: unknown }) => {};

  constructor() {
    TabChannel.open.add(this);
  }

  postMessage(data: unknown) {
    for (const other of TabChannel.open) {
      if (other !== this) setImmediate(() => TabChannel.open.has(other) && other.onmessage({ data }));
    }
  }

  close() {
    TabChannel.open.delete(this);
  }
}

vi.stubGlobal('BroadcastChannel', TabChannel);
newBrowserForEachTest();

const stateIs = (vault: Vault, state: string) =>
  expect.poll(() => vault.lock.state(), { timeout: 60_000 }).toBe(state);
const markersOnDisk = async () => {
  const dump = await dumpDatabases('latin1');
  return MARKERS.filter((marker) => dump.includes(marker));
};

async function lockedDiary() {
  const vault = openVault();
  await vault.lock.turnOn(PASSPHRASE, RECOVERY_KEY);
  return { vault, ...(await fillDiary(vault)) };
}

describe('the lock', () => {
  it('hides every value, and gives all back with the index and its cursor', async () => {
    const vault = openVault();
    await fillDiary(vault);
    const all = async (from: Vault) => [
      await contentsOf(from),
      await indexOf(from),
      await (await from.stores()).archive.identity(),
    ];
    const before = await all(vault);
    expect(await markersOnDisk()).toEqual(MARKERS);

    await vault.lock.turnOn(PASSPHRASE, RECOVERY_KEY);
    expect(await markersOnDisk()).toEqual([]);
    const restarted = await restartBrowser();
    await expect(restarted.stores()).rejects.toMatchObject({ code: 'locked' });
    await restarted.lock.unlock(PASSPHRASE);
    expect(await all(restarted)).toEqual(before);

    await restarted.lock.turnOff(PASSPHRASE);
    expect(await all(await restartBrowser())).toEqual(before);
    expect(await databaseNames()).toEqual(['whenabouts-diary-3', 'whenabouts-index-3']);
  });

  it('refuses a wrong passphrase for every step', async () => {
    await lockedDiary();
    const { lock } = await restartBrowser();
    const attempts = [
      () => lock.unlock('wrong'),
      () => lock.unlock(''),
      () => lock.unlock(createRecoveryKey()),
      () => lock.turnOff('wrong'),
      () => lock.changePassphrase('wrong', 'something else'),
      () => lock.changeRecoveryKey('wrong', createRecoveryKey()),
    ];
    for (const attempt of attempts)
      await expect(attempt()).rejects.toMatchObject({ code: 'wrong-passphrase' });
    expect(await lock.state()).toBe('locked');
  });

  it('refuses a short passphrase, and a second lock', async () => {
    const { lock } = openVault();
    await expect(lock.turnOn('short', RECOVERY_KEY)).rejects.toThrow(/8 characters/);
    await lock.turnOn(PASSPHRASE, RECOVERY_KEY);
    await expect(lock.turnOn('another passphrase', RECOVERY_KEY)).rejects.toThrow(/already on/);
    expect(await lock.state()).toBe('unlocked');
  });

  it('takes the recovery key as it is copied from paper, and retires replaced secrets', async () => {
    await lockedDiary();
    const { lock } = await restartBrowser();
    await lock.changePassphrase(' oI23 4567 89ab cdef ghjk mnpq rstv wxyz ', 'caf\u00e9 by the sea');
    await expect(lock.unlock(PASSPHRASE)).rejects.toMatchObject({ code: 'wrong-passphrase' });
    const recoveryKey = createRecoveryKey();
    await lock.changeRecoveryKey('cafe\u0301 by the sea', recoveryKey);
    await expect(lock.unlock(RECOVERY_KEY)).rejects.toMatchObject({ code: 'wrong-passphrase' });
    await lock.unlock(recoveryKey);
    expect(await lock.state()).toBe('unlocked');
  });

  it('does not pass off one entry’s value as another’s', async () => {
    const { vault, memory } = await lockedDiary();
    const db = await openDB('whenabouts-diary-2');
    await db.put('memories', { ...(await db.get('memories', memory.id)), id: 'moved' });
    db.close();
    expect(await (await vault.stores()).diary.damaged()).toEqual(['moved']);
  });

  it('touches nothing if the key’s record is lost', async () => {
    await lockedDiary();
    await tamper('meta', 'header', () => 'garbage');
    const before = await dumpDatabases();
    await expect((await restartBrowser()).stores()).rejects.toMatchObject({ code: 'damaged' });
    expect(await dumpDatabases()).toBe(before);
  });

  it('erases everything without the passphrase, and stops work that was under way', async () => {
    const { vault } = await lockedDiary();
    const { diary } = await vault.stores();
    await vault.device.set('fact', 1);
    await openVault().erase();
    expect(await databaseNames()).toEqual([]);
    await expect(diary.add([createMemory()])).rejects.toThrow(/erased/);
    expect([await vault.lock.state(), await (await vault.stores()).diary.count()]).toEqual(['off', 0]);
  });
});

describe('several tabs', () => {
  it('go on writing through a change of lock, and lock and unlock together', async () => {
    const [first, second] = [openVault(), openVault()];
    const { diary } = await second.stores();
    await first.lock.turnOn(PASSPHRASE, RECOVERY_KEY);
    await stateIs(second, 'unlocked');
    await diary.add([createMemory({ text: 'marmalade' })]);

    first.lock.beginLocking();
    first.lock.finishLocking();
    await stateIs(second, 'closing');
    await diary.add([createMemory({ text: 'The last words, on marmalade' })]);
    second.lock.finishLocking();
    await expect(diary.count()).rejects.toMatchObject({ code: 'locked' });

    await first.lock.unlock(PASSPHRASE);
    await stateIs(second, 'unlocked');
    await stateIs(openVault(), 'unlocked');
    expect([await diary.count(), await markersOnDisk()]).toEqual([2, []]);
  });
});

describe('an interrupted change of lock', () => {
  it('changes nothing when cancelled or out of space', async () => {
    const vault = openVault();
    await fillDiary(vault);
    const before = await dumpDatabases();
    await expect(
      vault.lock.turnOn(PASSPHRASE, RECOVERY_KEY, { signal: AbortSignal.abort() }),
    ).rejects.toMatchObject({ code: 'cancelled' });
    failWrites('QuotaExceededError', (table) => table === 'pieces');
    await expect(vault.lock.turnOn(PASSPHRASE, RECOVERY_KEY)).rejects.toMatchObject({ code: 'storage-full' });
    expect([await vault.lock.state(), await dumpDatabases()]).toEqual(['off', before]);
  });

  /** Fails every write and deletion after the first few, which leaves the disk as a crash would. */
  function crashAfter(steps: number) {
    let stepsLeft = steps;
    const deleteDatabase = indexedDB.deleteDatabase.bind(indexedDB);
    failWrites('QuotaExceededError', () => stepsLeft-- <= 0);
    vi.spyOn(indexedDB, 'deleteDatabase').mockImplementation((name) => {
      if (stepsLeft-- <= 0) throw new Error('crashed');
      return deleteDatabase(name);
    });
  }

  it.each(['on', 'off'])('loses nothing at any step of turning it %s', async (direction) => {
    const original = openVault();
    if (direction === 'off') await original.lock.turnOn(PASSPHRASE, RECOVERY_KEY);
    await fillDiary(original);
    const [disk, contents] = [await dumpDatabases(), await contentsOf(original)];
    const statesAfterCrashes = new Set();

    for (let steps = 0; ; steps++) {
      await newBrowser();
      await loadDatabases(disk);
      const { lock } = openVault();
      crashAfter(steps);
      const turning = direction === 'on' ? lock.turnOn(PASSPHRASE, RECOVERY_KEY) : lock.turnOff(PASSPHRASE);
      const hasFinished = await turning.then(
        () => true,
        () => false,
      );
      vi.restoreAllMocks();
      if (hasFinished) break;

      const vault = await restartBrowser();
      const state = await vault.lock.state();
      statesAfterCrashes.add(state);
      expect(await markersOnDisk()).toEqual(state === 'locked' ? [] : MARKERS);
      if (state === 'locked') await vault.lock.unlock(PASSPHRASE);
      expect(await contentsOf(vault)).toEqual(contents);
    }
    expect(statesAfterCrashes).toEqual(new Set(['off', 'locked']));
  });
});
