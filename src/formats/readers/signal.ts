import { parseDate } from '../dates/date-text.ts';
import { baseName, plainName } from '../paths.ts';
import { Attachments } from '../reading/attachments.ts';
import type { ReadContext, Reader } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import { Chat, NOTICES, OMITTED } from './chat.ts';
import { readSignalText, withoutDetail } from './signal-lines.ts';

const CHARS_SNIFFED = 20_000;
/** signal-export gives each conversation a folder, and these names to the files in it. */
const CHAT_IN_FOLDER = /^(?:chat|index)\.md$/;
const REPEATS = /^(?:index\.html|data\.json)$/;

/** Signal has no text export of its own. These are the files of sigtop, signal-export and signalbackup-tools. */
export const signalText: Reader = {
  format: { id: 'signal', label: 'Signal chat' },

  async recognises(document) {
    if (!document.mayBe('txt', 'md')) return false;
    const opening = (await document.text()).slice(0, CHARS_SNIFFED);
    return readSignalText(opening, CHAT_IN_FOLDER.test(document.name)) !== null;
  },

  async read(documents, context) {
    await context.eachDocument(documents, (document) => readChat(document, context));
    const folders = new Set(
      documents.filter(({ name }) => CHAT_IN_FOLDER.test(name)).map((one) => one.folder),
    );
    if (folders.size === 0) return;
    context.claim(({ path }) => {
      const name = baseName(path);
      return name === 'style.css' || (REPEATS.test(name) && folders.has(path.slice(0, -name.length)));
    });
  },
};

async function readChat(document: Document, context: ReadContext): Promise<void> {
  const isInFolder = CHAT_IN_FOLDER.test(document.name);
  const { name, messages = [] } = readSignalText(await document.text(), true) ?? {};
  const fileName = isInFolder ? baseName(document.folder.slice(0, -1)) : plainName(document.path);
  const chat = new Chat('Signal', name || withoutDetail(fileName));
  const dates = messages.map(({ stamp }) => parseDate(stamp));
  const whenOf = context.settleDates(document.name, dates, { isChronological: true });

  for (const [index, { line, sender, text, files, quote, reactions }] of messages.entries()) {
    if (sender === null) {
      chat.leaveOut(NOTICES);
      continue;
    }
    const attachments = new Attachments();
    for (const path of files) {
      // sigtop saves attachments apart, in a folder named like the conversation's file.
      const link = path.includes('/') ? path : `${fileName}/${path}`;
      if (path === '') chat.leaveOut(OMITTED);
      else attachments.add(context.files.findAnywhere(document.folder, link), baseName(path));
    }
    if (text.trim() === '' && files.length === 0) chat.leaveOut(NOTICES);
    const extra = { ...(quote && { inReplyTo: quote }), ...(reactions && { reactions }) };
    const when = whenOf(dates[index] ?? null, `${document.name}, line ${line}`, '');
    chat.add({ line, text, when, author: sender || name, attachments, extra });
    await context.pause();
  }
  await chat.addTo(context, document, 'line');
}
