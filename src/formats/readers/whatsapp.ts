import type { SourceFile } from '../archive/source-file.ts';
import { plainName } from '../paths.ts';
import { Attachments } from '../reading/attachments.ts';
import { perDocument, type ReadContext, type Reader } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import { Chat, type Message, OMITTED } from './chat.ts';
import { type ChatLine, splitMessages, withoutDirectionMarks } from './whatsapp-lines.ts';
import { readMessage, repeatedPlaceholders } from './whatsapp-notices.ts';

const CHARS_SNIFFED = 20_000;
/** Someone may have typed a title above the chat. */
const LATEST_FIRST_LINE = 5;
const NAMED_AS_CHAT = /whatsapp|(?:^|\/)_chat/i;
const NAME_PREFIX =
  /^.*whatsapp(?:[- ](?:chat|chatt|keskustelu))?(?: (?:with|mit|con|com|avec|met|med|dengan|z|с|-))?:? ?/i;

export const whatsApp: Reader = {
  format: { id: 'whatsapp', label: 'WhatsApp chat' },

  async recognises(document) {
    if (!document.mayBe('txt') || document.extension === 'journal') return false;
    const text = (await document.text()).slice(0, CHARS_SNIFFED).trimStart();
    const lines = splitMessages(text);
    const [first] = lines;
    if (!first) return false;
    if (NAMED_AS_CHAT.test(document.path)) return first.number <= LATEST_FIRST_LINE;
    return first.number === 1 && looksLikeChat(lines, first);
  },

  read: perDocument(read),
};

/** A jrnl file or a log has stamps too, but no people who speak in turn. */
function looksLikeChat(lines: ChatLine[], first: ChatLine): boolean {
  const senders = lines.flatMap(({ sender }) => sender ?? []);
  const doSendersRepeat = new Set(senders).size < senders.length;
  const isJrnlStamp = first.style === ']' && !first.date.written.includes(',');
  const hasGaps = lines.slice(0, -1).every(({ text }) => text.endsWith('\n'));
  if (isJrnlStamp) return senders.length * 2 > lines.length && doSendersRepeat && !hasGaps;
  return senders.length * 2 >= lines.length || (doSendersRepeat && !hasGaps);
}

function chatName({ path, folder, name }: Document): string {
  const named = name.startsWith('_chat') ? plainName(folder.slice(0, -1)) : plainName(path);
  return withoutDirectionMarks(named).replace(NAME_PREFIX, '');
}

async function read(document: Document, context: ReadContext): Promise<void> {
  const text = await document.text();
  const lines = splitMessages(text);
  const above = text
    .split('\n', (lines[0]?.number ?? 1) - 1)
    .join(' ')
    .trim();
  if (above) context.skip(document.name, `“${above}” stands above the first message.`);
  const chat = new Chat('WhatsApp', chatName(document));
  for (const message of await messagesOf(lines, document, context)) chat.add(message);
  await chat.addTo(context, document, 'line');
}

/** What people wrote or sent. What WhatsApp wrote is counted and left out. */
async function messagesOf(lines: ChatLine[], document: Document, context: ReadContext): Promise<Message[]> {
  const whenOf = context.settleDates(
    document.name,
    lines.map(({ date }) => date),
    { isChronological: true },
  );
  const placeholders = repeatedPlaceholders(lines.map(({ text }) => text));
  const findFile = (name: string): SourceFile | undefined => context.files.find(document.folder, name);
  const messages: Message[] = [];
  let [notices, omitted] = [0, 0];

  for (const { date, sender, text, number } of lines) {
    const content = readMessage(text, (name) => findFile(name) !== undefined);
    const isOmitted = content.isOmitted || placeholders.has(content.words);
    const words = placeholders.has(content.words) ? '' : content.words.trim();
    if (isOmitted) omitted += 1;
    if (sender === null || (words === '' && content.fileName === null)) {
      if (!isOmitted) notices += 1;
      continue;
    }
    const attachments = new Attachments();
    if (content.fileName) attachments.add(findFile(content.fileName), content.fileName);
    const when = whenOf(date, `${document.name}, line ${number}`);
    messages.push({ line: number, text: words, when, author: sender, attachments });
    await context.pause();
  }
  if (notices > 0) context.skip(document.name, `Notices from WhatsApp and deleted messages: ${notices}.`);
  if (omitted > 0) context.skip(document.name, `${OMITTED}: ${omitted}.`);
  return messages;
}
