import { createSHA256 } from 'hash-wasm';
import type { Memory } from '../../../diary/memory.ts';
import type { Draft } from '../../../formats/types.ts';

const DIGEST_DIGITS = 24;

export interface Digests {
  of(...parts: unknown[]): string;
  /** The same for a draft and for the memory made from it, until someone edits that. */
  ofContent(entry: Memory | Draft): string;
}

export async function createDigests(): Promise<Digests> {
  const hasher = await createSHA256();
  const of = (...parts: unknown[]): string =>
    hasher.init().update(JSON.stringify(parts)).digest().slice(0, DIGEST_DIGITS);
  return {
    of,
    ofContent: (entry) =>
      of(
        entry.when,
        entry.title,
        wordsOf(entry),
        [entry.place?.name, entry.place?.latitude, entry.place?.longitude],
        entry.author,
        entry.people,
        entry.tags,
        entry.starred,
        entry.attachments.map(({ name }) => name),
        // The same greeting can be sent to two chats in one minute.
        entry.kind === 'message' ? entry.journal : null,
      ),
  };
}

/** The text without the ids of its attachments, which differ from one import to the next. */
export function wordsOf({ text }: Pick<Memory, 'text'>): string {
  return text.replace(/\(attachment:[\w-]+\)/g, '()');
}
