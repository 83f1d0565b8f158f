import { expose } from 'comlink';
import { holdLock } from '../../../../base/locks.ts';
import { openDocument, type PdfDocument } from './document.ts';

/** A worker has one document open at a time. */
export interface PdfEndpoint extends Omit<PdfDocument, 'pageCount'> {
  holdLife(lockName: string): Promise<void>;
  /** Returns the number of pages. */
  open(data: Uint8Array): Promise<number>;
}

export function servePdfs(): void {
  const endpoint = {
    async holdLife(lockName: string) {
      await holdLock(lockName, 'exclusive');
    },
    async open(data: Uint8Array) {
      const document = await openDocument(data);
      Object.assign(endpoint, document);
      return document.pageCount;
    },
  };
  expose(endpoint);
}
