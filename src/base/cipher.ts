export type Bytes = Uint8Array<ArrayBuffer>;

/** `context` names where the bytes belong, so that they cannot be passed off as some other value. */
export interface Cipher {
  seal(bytes: Bytes, context: string): Promise<Bytes>;
  /** Rejects if the bytes, the context or the key differ from those that were sealed. */
  open(sealed: Bytes, context: string): Promise<Bytes>;
}
