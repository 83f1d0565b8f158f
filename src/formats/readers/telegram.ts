import { parseDate } from '../dates/date-text.ts';
import { instantOf, isoOf, wallClockAt } from '../dates/instants.ts';
import { wallClockOf } from '../dates/order.ts';
import { baseName } from '../paths.ts';
import { Attachments } from '../reading/attachments.ts';
import { perDocument, type ReadContext, type Reader } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import { withAddress } from '../text/literal.ts';
import {
  type Fields,
  fieldsOf,
  isFields,
  listOf,
  placeOf,
  recordsOf,
  textOf,
  unmapped,
} from '../text/values.ts';
import { Chat, type Message, NOTICES, OMITTED, STICKERS } from './chat.ts';

export const TELEGRAM = { id: 'telegram', label: 'Telegram chat' };

/** Below an export's folder: what dresses its pages, and small copies of its pictures. */
const FURNITURE = /^(?:css|js|images)\/|(?:^|\/)stickers\/|_thumb(?: \(\d+\))?\.\w+$/;
const PAGES = /(?:^|\/)messages\d*\.html$|^export_results\.html$|^lists\//;
const ACCOUNT_PARTS = ['personal_information', 'contacts', 'stories', 'profile_pictures', 'sessions'];

/** Telegram Desktop's JSON, of one chat or of a whole account. */
export const telegramJson: Reader = {
  format: TELEGRAM,
  recognises: async (document) => chatsIn(await document.json()).length > 0,

  read: perDocument(async (document, context) => {
    const json = await document.json();
    for (const chat of chatsIn(json)) await readChat(chat, document, context);
    const others = ACCOUNT_PARTS.filter((part) => part in fieldsOf(json));
    if (others.length > 0)
      context.skip(document.name, `Only chats are read, not: ${others.join(', ').replaceAll('_', ' ')}.`);
    claimFurniture(document.folder, context);
  }),
};

/** Once the chats are read, the pages that are left only repeat or list them. */
export function claimFurniture(root: string, context: ReadContext): void {
  if (root === '') return;
  context.claim(
    ({ path }) =>
      path.startsWith(root) && [FURNITURE, PAGES].some((one) => one.test(path.slice(root.length))),
  );
}

function chatsIn(json: unknown): Fields[] {
  const top = fieldsOf(json);
  const listed = [top.chats, top.left_chats].flatMap((part) => listOf(fieldsOf(part).list));
  return [top, ...listed.map(fieldsOf)].filter(
    ({ type, messages }) =>
      Array.isArray(messages) &&
      (/^(?:saved_messages|replies)$|_(?:chat|group|supergroup|channel|codes)$/.test(textOf(type)) ||
        messages.some((one) => isFields(one) && ('text_entities' in one || 'date_unixtime' in one))),
  );
}

async function readChat(fields: Fields, document: Document, context: ReadContext): Promise<void> {
  const name =
    textOf(fields.name) || (fields.type === 'saved_messages' ? 'Saved Messages' : textOf(fields.id));
  const chat = new Chat('Telegram', name);
  for (const [index, message] of recordsOf(fields.messages).entries()) {
    const path = textOf(message.photo) || textOf(message.file);
    // In place of a path, the export explains in brackets why it has no file.
    const isOmitted = path.startsWith('(') || 'self_destruct_period_seconds' in message;
    if (message.type === 'service') chat.leaveOut(NOTICES);
    else if (message.media_type === 'sticker') chat.leaveOut(STICKERS);
    else {
      const read = messageOf(message, index + 1);
      if (isOmitted) chat.leaveOut(OMITTED);
      else if (path) {
        const file = context.files.find(document.folder, path);
        read.attachments.add(file, textOf(message.file_name) || baseName(path), textOf(message.mime_type));
      } else if (read.text.trim() === '') chat.leaveOut('Messages with no words or files');
      const id = textOf(fields.id) && textOf(message.id) && `${textOf(fields.id)}/${textOf(message.id)}`;
      chat.add(id ? { ...read, sourceId: id, isIdUnique: true } : read);
    }
    await context.pause();
  }
  await chat.addTo(context, document, 'message');
}

function messageOf(message: Fields, line: number): Message {
  const date = parseDate(textOf(message.date));
  const instant = instantOf(message.date_unixtime);
  const { latitude, longitude } = fieldsOf(message.location_information);
  const place = placeOf(
    [message.place_name, message.address].filter(Boolean).join(', '),
    latitude,
    longitude,
  );
  const spot = place && (place.name || `${place.latitude}, ${place.longitude}`);
  const text = [wordsOf(message.text) || wordsOf(message.text_entities), spot, ...sharedLines(message)];
  return {
    line,
    text: text.filter(Boolean).join('\n'),
    when: (date && wallClockOf(date)) ?? wallClockAt(instant),
    createdAt: isoOf(instant),
    editedAt: isoOf(instantOf(message.edited_unixtime)),
    author: textOf(message.from),
    place,
    attachments: new Attachments(),
    extra: unmapped({ forwardedFrom: message.forwarded_from, signedBy: message.author }),
  };
}

/** Formatted text comes as a list of pieces. */
function wordsOf(text: unknown): string {
  if (!Array.isArray(text)) return textOf(text);
  return text
    .map((piece) => (isFields(piece) ? withAddress(textOf(piece.text), textOf(piece.href)) : textOf(piece)))
    .join('');
}

/** The words of a poll, a checklist, a contact, a game or an invoice. */
function sharedLines(message: Fields): string[] {
  const list = fieldsOf(message.poll ?? message.todo_list);
  const contact = fieldsOf(message.contact_information);
  const invoice = fieldsOf(message.invoice_information);
  return [
    wordsOf(list.question ?? list.title),
    ...listOf(list.answers).map((answer) => `- ${wordsOf(fieldsOf(answer).text)}`),
    [contact.first_name, contact.last_name, contact.phone_number].map(textOf).filter(Boolean).join(' '),
    ...[message.game_title, message.game_description, invoice.title, invoice.description].map(textOf),
  ];
}
