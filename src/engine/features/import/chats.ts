import type { Memory } from '../../../diary/memory.ts';
import { dayOf, timeOf } from '../../../diary/when.ts';
import type { Draft, Reading } from '../../../formats/types.ts';

/** A greeting or two can go to several chats in one minute. */
const FEWEST_SHARED = 3;
const SENDERS_NAMED = 3;
/** Its exports carry no name or id of the chat but the file's name. */
const NAMED_BY_FILE = 'whatsapp';

type Message = Pick<Memory | Draft, 'when' | 'author' | 'text' | 'attachments' | 'journal'>;

function keyOf({ when, author, text, attachments }: Message): string {
  return `${when}\n${author}\n${text || attachments[0]?.name}`;
}

function fileKeyOf({ journal, when, author }: Message, name: string): string {
  return `${journal}\n${dayOf(when)}\n${author}\n${name}`;
}

class Chat {
  readonly keys = new Set<string>();
  readonly authors = new Set<string | null>();

  add(message: Message): void {
    // Without a time, an “ok” says nothing of which chat it is in.
    if (timeOf(message.when) !== null) this.keys.add(keyOf(message));
    this.authors.add(message.author);
  }

  /** How many messages it shares with another, if they are enough to make it the same chat; else 0. */
  sharedWith(other: Chat): number {
    const [small, large] = this.keys.size < other.keys.size ? [this, other] : [other, this];
    const shared = [...small.keys].filter((key) => large.keys.has(key));
    const authors = new Set(shared.map((key) => key.split('\n', 2)[1]));
    const isWhole = shared.length > 1 && shared.length === small.keys.size;
    return isWhole || (shared.length >= FEWEST_SHARED && authors.size > 1) ? shared.length : 0;
  }

  /** Whoever exported both is in both. */
  hasOtherPeopleThan(other: Chat): boolean {
    const common = [...this.authors].filter((author) => other.authors.has(author)).length;
    return common <= 1 && common < Math.min(this.authors.size, other.authors.size);
  }

  static of(messages: Message[]): Chat {
    const chat = new Chat();
    for (const message of messages) chat.add(message);
    return chat;
  }
}

/** The chats that the diary holds. A chat is known by its messages, since its file can have any name. */
export class Chats {
  readonly #byJournal = new Map<string, Chat>();
  readonly #files = new Set<string>();

  note(message: Message): void {
    const chat = this.#byJournal.get(message.journal) ?? new Chat();
    this.#byJournal.set(message.journal, chat);
    chat.add(message);
    if (message.text === '') return;
    for (const { name } of message.attachments) this.#files.add(fileKeyOf(message, name));
  }

  /** Whether a message is only files that the diary has under its sender's words of that day. */
  holdsFilesOf(draft: Draft): boolean {
    const isOnlyFiles = draft.kind === 'message' && draft.text === '' && draft.attachments.length > 0;
    return isOnlyFiles && draft.attachments.every(({ name }) => this.#files.has(fileKeyOf(draft, name)));
  }

  /** Moves each chat that was read to the journal it belongs in, and drops what a second export in the same drop repeats. */
  place(reading: Reading): void {
    const dropped = new Map<string, Chat>();
    const repeats = new Set<Draft>();
    for (const { path, messages } of chatsIn(reading)) {
      const journal = this.#journalFor(messages, dropped);
      const earlier = dropped.get(journal) ?? new Chat();
      const repeated = messages.filter((message) => earlier.keys.has(keyOf(message)));
      for (const message of repeated) repeats.add(message);
      if (repeated.length > 0) {
        reading.skipped.push({
          where: path,
          why: `Messages that another of these files has too: ${repeated.length}.`,
        });
      }
      for (const message of messages) {
        if (message.sourceId.startsWith(message.journal))
          message.sourceId = journal + message.sourceId.slice(message.journal.length);
        message.journal = journal;
        earlier.add(message);
      }
      dropped.set(journal, earlier);
    }
    reading.drafts = reading.drafts.filter((draft) => !repeats.has(draft));
  }

  #journalFor(messages: [Draft, ...Draft[]], dropped: Map<string, Chat>): string {
    const [{ journal: named, format }] = messages;
    const known = [...this.#byJournal, ...dropped];
    const own = Chat.of(messages);
    const [same] = known
      .map(([journal, chat]) => ({ journal, shared: chat.sharedWith(own) }))
      .filter(({ shared }) => shared > 0)
      .sort((a, b) => Number(b.journal === named) - Number(a.journal === named) || b.shared - a.shared);
    if (same) return same.journal;
    const isTaken = known.some(([journal, chat]) => journal === named && chat.hasOtherPeopleThan(own));
    if (!isTaken || format !== NAMED_BY_FILE) return named;
    return `${named} (${[...own.authors]
      .sort((a, b) => String(a).localeCompare(String(b)))
      .slice(0, SENDERS_NAMED)
      .join(', ')})`;
  }
}

function chatsIn({ origins }: Reading): Iterable<{ path: string; messages: [Draft, ...Draft[]] }> {
  const chats = new Map<string, { path: string; messages: [Draft, ...Draft[]] }>();
  for (const { draft, path } of origins) {
    if (draft.kind !== 'message' || draft.isIdUnique) continue;
    const key = `${path}\n${draft.journal}`;
    if (!chats.get(key)?.messages.push(draft)) chats.set(key, { path, messages: [draft] });
  }
  return chats.values();
}
