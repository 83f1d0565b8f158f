import type { LockState } from '../types.ts';

type Message = { type: 'ask' } | { type: 'lock' } | { type: 'key'; keyId: string; key: CryptoKey };

/** Holds the unwrapped key, in memory only, and keeps the open tabs locked or unlocked together. */
export class KeyHolder {
  readonly #channel = new BroadcastChannel('whenabouts-key');
  readonly #onChange: () => void;
  #held: { keyId: string; key: CryptoKey } | null = null;
  #isClosing = false;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
    this.#channel.onmessage = (event: MessageEvent<Message>) => this.#hear(event.data);
    this.#send({ type: 'ask' });
  }

  keyFor(keyId: string): CryptoKey | null {
    return this.#held?.keyId === keyId ? this.#held.key : null;
  }

  stateFor(keyId: string): LockState {
    if (!this.keyFor(keyId)) return 'locked';
    return this.#isClosing ? 'closing' : 'unlocked';
  }

  share(keyId: string, key: CryptoKey): void {
    this.#tellAll({ type: 'key', keyId, key });
  }

  beginLocking(): void {
    this.#tellAll({ type: 'lock' });
  }

  finishLocking(): void {
    if (!this.#isClosing) return;
    this.#held = null;
    this.#isClosing = false;
    this.#onChange();
  }

  close(): void {
    this.#held = null;
    this.#channel.close();
  }

  #send(message: Message): void {
    try {
      this.#channel.postMessage(message);
    } catch (error) {
      // Where a key cannot be sent, each tab asks for the passphrase itself.
      if (message.type !== 'key') throw error;
    }
  }

  #tellAll(message: Message): void {
    this.#send(message);
    this.#hear(message);
  }

  #hear(message: Message): void {
    if (message.type === 'ask') {
      // A tab that is slow to lock must not unlock one that has been reloaded meanwhile.
      if (this.#held && !this.#isClosing) this.#send({ type: 'key', ...this.#held });
      return;
    }
    if (message.type === 'key') this.#held = { keyId: message.keyId, key: message.key };
    this.#isClosing = message.type === 'lock' && this.#held !== null;
    this.#onChange();
  }
}
