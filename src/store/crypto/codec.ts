import { ownBytes, utf8 } from '../../base/bytes.ts';
import type { Bytes, Cipher } from '../../base/cipher.ts';
import { FORMAT_VERSION, migrate, type ValueKind } from '../db/format.ts';

/** Where a value is kept. It is sealed in, so a value moved to another key does not decrypt. */
export type Slot<Kind = ValueKind | 'piece' | 'blocks' | 'rows'> = [kind: Kind, ...key: (string | number)[]];

const decoder = new TextDecoder('utf-8', { fatal: true });

/** The 1 is the version of the sealing; a JSON value carries its own format inside. */
const contextOf = (slot: Slot): string => `whenabouts/1/${slot.join('/')}`;

/** Every stored value passes through here. Reading gives undefined for one that is damaged. */
export class Codec {
  readonly #cipher: Cipher;

  constructor(cipher: Cipher) {
    this.#cipher = cipher;
  }

  seal(slot: Slot, bytes: Uint8Array): Promise<Bytes> {
    return this.#cipher.seal(ownBytes(bytes), contextOf(slot));
  }

  async open(slot: Slot, stored: unknown): Promise<Bytes | undefined> {
    if (!(stored instanceof Uint8Array)) return undefined;
    return this.#cipher.open(stored as Bytes, contextOf(slot)).catch(() => undefined);
  }

  encode(slot: Slot<ValueKind>, value: unknown): Promise<Bytes> {
    return this.seal(slot, utf8(JSON.stringify([FORMAT_VERSION, value])));
  }

  /** `check` throws if the value has the wrong shape. */
  async decode<T>(
    slot: Slot<ValueKind>,
    stored: unknown,
    check: (value: unknown) => T,
  ): Promise<T | undefined> {
    const bytes = await this.open(slot, stored);
    if (!bytes) return undefined;
    try {
      const [format, value] = JSON.parse(decoder.decode(bytes)) as [number, unknown];
      return check(migrate(value, slot[0], format));
    } catch {
      return undefined;
    }
  }
}
