import { deleteDB } from 'idb';
import { DiaryError } from '../base/errors.ts';
import { createListeners } from '../base/listeners.ts';
import { KeyHolder } from './crypto/key-holder.ts';
import { createLock, currentLock } from './crypto/lock.ts';
import { createArchive, isEmpty } from './db/archive.ts';
import { type Access, type AnnouncingAccess, Connection, type Unlocked } from './db/connection.ts';
import { RowReader } from './db/damage.ts';
import { createDeviceStore, DEVICE_DATABASE } from './db/device-store.ts';
import { deleteGenerations } from './db/generations.ts';
import { createIndexStorage } from './db/index-storage.ts';
import { inTurn } from './db/write-queue.ts';
import { createDiaryStore } from './diary-store.ts';
import type { Stores, Vault, Written } from './types.ts';

/** Work that began before "Erase everything" must not pour the old diary into the new one. */
function accessTo(diaryId: string, connection: Connection): Access {
  function same(diary: Unlocked): Unlocked {
    if (diary.header.diaryId === diaryId) return diary;
    throw new DiaryError('storage-failed', 'This diary has been erased. Reload to start a new one.');
  }
  return {
    read: (work) => connection.read((diary) => work(same(diary))),
    write: (work) => connection.write((diary) => work(same(diary))),
  };
}

function createStores(access: Access, reader: RowReader, announce: (written: Written) => void): Stores {
  const announcing: AnnouncingAccess = {
    read: (work) => access.read(work),
    async write(written, work) {
      const outcome = await access.write(work);
      for (const each of new Set(written)) announce(each);
      return outcome;
    },
  };

  async function inBulk<T>(work: (stores: Stores) => Promise<T>): Promise<T> {
    const written = new Set<Written>();
    try {
      return await work(createStores(access, reader, (each) => written.add(each)));
    } finally {
      for (const each of written) announce(each);
    }
  }

  return {
    diary: { ...createDiaryStore(announcing, reader), inBulk },
    index: createIndexStorage(access),
    archive: createArchive(announcing, reader),
  };
}

/** The one way to the diary and its index. Nothing is opened until it is needed. */
export function createVault(): Vault {
  const { listen: onChange, tell: notify } = createListeners();
  const { listen: onWrite, tell: announce } = createListeners<Written>();
  const keys = new KeyHolder(notify);
  const connection = new Connection(keys);
  let current: { diaryId: string; stores: Stores } | undefined;

  return {
    device: createDeviceStore(),
    lock: createLock(connection, keys),
    stores: () =>
      connection.read(async ({ header: { diaryId } }) => {
        if (current?.diaryId !== diaryId) {
          current = {
            diaryId,
            stores: createStores(accessTo(diaryId, connection), new RowReader(notify), announce),
          };
        }
        return current.stores;
      }),
    adopt: (secret, offered) =>
      connection.write(async (diary) => {
        if (!(await isEmpty(diary)))
          throw new DiaryError('bad-input', 'The diary is no longer empty. Try again.');
        const { rewrite } = await import('./db/rewrite.ts');
        const own = await currentLock(diary, keys);
        if (!own && offered) keys.share(offered.keyring.keyId, offered.key);
        await rewrite(diary, { secret, lock: own ?? offered });
      }),
    async erase() {
      await inTurn(async () => {
        await deleteGenerations();
        await deleteDB(DEVICE_DATABASE);
      });
      keys.beginLocking();
      keys.finishLocking();
    },
    onChange,
    onWrite,
    close() {
      keys.close();
      return connection.close();
    },
  };
}
