declare module 'pako/lib/inflate.js' {
  export class Inflate {
    constructor(options: { raw: boolean; chunkSize: number });
    onData(chunk: Uint8Array<ArrayBuffer>): void;
    push(bytes: Uint8Array, isLast: boolean): boolean;
  }
}
