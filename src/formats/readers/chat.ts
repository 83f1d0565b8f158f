import type { Attachments } from '../reading/attachments.ts';
import type { ReadContext } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import type { Entry } from '../reading/draft.ts';

export interface Message extends Entry {
  line: number;
  text: string;
  attachments: Attachments;
}

export const NOTICES = 'Notices, calls and deleted messages';
export const OMITTED = 'Photos and other media that the export leaves out';
export const STICKERS = 'Stickers';
const CAPTION_GAP_MS = 60_000;

/** One conversation on its way to becoming a journal, with a count of each kind of thing left out of it. */
export class Chat {
  readonly #journal: string;
  readonly #messages: Message[] = [];
  readonly #leftOut = new Map<string, number>();

  constructor(app: string, name: string) {
    this.#journal = name.trim() ? `${app}: ${name.trim()}` : app;
  }

  /** One with neither words nor files is passed over, so the caller counts what it was. */
  add(message: Message): void {
    const { found, missing } = message.attachments;
    const text = message.text.trim();
    if (text !== '' || found.length + missing.length > 0) this.#messages.push({ ...message, text });
  }

  leaveOut(kind: string): void {
    this.#leftOut.set(kind, (this.#leftOut.get(kind) ?? 0) + 1);
  }

  async addTo(context: ReadContext, document: Document, unit: 'line' | 'message'): Promise<void> {
    const journal = this.#journal;
    for (const [kind, count] of this.#leftOut) context.skip(journal, `${kind}: ${count}.`);
    await context.eachEntry(
      document,
      withFilesJoined(this.#messages),
      (message) => ({
        sourceId: `${journal} ${message.when} ${message.author}`,
        ...message,
        journal,
        kind: 'message',
        markup: 'plain',
        sequence: message.line,
      }),
      ({ line }) => `${unit} ${line}`,
    );
  }
}

/** Files sent straight after their sender's words belong to those. Any other is a message of its own. */
function withFilesJoined(messages: Message[]): Message[] {
  const kept: Message[] = [];
  for (const message of messages) {
    const last = kept.at(-1);
    if (message.text !== '' || !last?.text || !followsAtOnce(message, last)) {
      kept.push(message);
      continue;
    }
    for (const { file, name } of message.attachments.found) last.attachments.add(file, name);
    for (const name of message.attachments.missing) last.attachments.add(undefined, name);
  }
  return kept;
}

function followsAtOnce(message: Message, before: Message): boolean {
  const gapMs = Date.parse(`${message.when}Z`) - Date.parse(`${before.when}Z`);
  return message.author === before.author && gapMs >= 0 && gapMs <= CAPTION_GAP_MS;
}
