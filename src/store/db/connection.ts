import { createCipher, NO_CIPHER } from '../crypto/cipher.ts';
import { Codec } from '../crypto/codec.ts';
import type { KeyHolder } from '../crypto/key-holder.ts';
import type { Written } from '../types.ts';
import type { DiaryDatabase } from './diary-database.ts';
import { explained, isWorthReconnecting, lockedError, StaleConnection } from './failures.ts';
import { FORMAT_VERSION, newerFormatError } from './format.ts';
import { type Generation, openCurrentGeneration } from './generations.ts';
import { inTurn } from './write-queue.ts';

/** The open diary, with the means to read its values. */
export interface Unlocked extends Generation {
  codec: Codec;
}

/** How the stores reach the diary. The work may be run again after a lost connection. */
export interface Access {
  read<T>(work: (diary: Unlocked) => Promise<T>): Promise<T>;
  /** No other tab writes while the work runs. It stores its result with `commit`. */
  write<T>(work: (diary: Unlocked) => Promise<T>): Promise<T>;
}

/** Access for the stores of memories and records, whose writes must say what they change. */
export interface AnnouncingAccess extends Pick<Access, 'read'> {
  write<T>(written: Written[], work: (diary: Unlocked) => Promise<T>): Promise<T>;
}

const MAX_ATTEMPTS = 3;

/** One transaction, on disk when it resolves. `write` may await nothing but the database. */
export function commit<T>(db: DiaryDatabase, write: () => Promise<T>): Promise<T> {
  return db.transaction('rw', db.tables, write);
}

async function checkIsCurrent(db: DiaryDatabase): Promise<void> {
  const [header, isRetired] = await Promise.all([db.getMeta('header'), db.getMeta('retired')]);
  if (header && header.format > FORMAT_VERSION) throw newerFormatError();
  if (!header || isRetired) throw new StaleConnection('the diary was replaced in another tab.');
}

/** Keeps the current generation open, and opens it again when it is replaced or the browser drops it. */
export class Connection implements Access {
  readonly #keys: KeyHolder;
  #opening: Promise<Generation> | null = null;

  constructor(keys: KeyHolder) {
    this.#keys = keys;
  }

  /** Works while the diary is locked. */
  async use<T>(work: (generation: Generation) => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      const opening = this.#open();
      try {
        const generation = await opening;
        if (!generation.db.isOpen()) throw new StaleConnection('the connection was closed.');
        return await work(generation);
      } catch (error) {
        if (attempt === MAX_ATTEMPTS || !isWorthReconnecting(error)) throw explained(error);
        if (this.#opening === opening) await this.close();
      }
    }
  }

  /** Like `write`, but works while the diary is locked. */
  useInTurn<T>(work: (generation: Generation) => Promise<T>): Promise<T> {
    return this.use((generation) =>
      inTurn(async () => {
        await checkIsCurrent(generation.db);
        return work(generation);
      }),
    );
  }

  read<T>(work: (diary: Unlocked) => Promise<T>): Promise<T> {
    return this.use((generation) => work(this.#unlock(generation)));
  }

  write<T>(work: (diary: Unlocked) => Promise<T>): Promise<T> {
    return this.useInTurn((generation) => work(this.#unlock(generation)));
  }

  async close(): Promise<void> {
    const opening = this.#opening;
    this.#opening = null;
    (await opening?.catch(() => null))?.db.close();
  }

  #open(): Promise<Generation> {
    this.#opening ??= inTurn(openCurrentGeneration).catch((error: unknown) => {
      this.#opening = null;
      throw error;
    });
    return this.#opening;
  }

  #unlock(generation: Generation): Unlocked {
    const { keyring } = generation.header;
    if (!keyring) return { ...generation, codec: new Codec(NO_CIPHER) };
    const key = this.#keys.keyFor(keyring.keyId);
    if (!key) throw lockedError();
    return { ...generation, codec: new Codec(createCipher(key)) };
  }
}
