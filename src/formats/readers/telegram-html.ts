import type { WallClock } from '../../diary/when.ts';
import { parseDate } from '../dates/date-text.ts';
import { wallClockOf } from '../dates/order.ts';
import { baseName, decodeLink } from '../paths.ts';
import { Attachments } from '../reading/attachments.ts';
import type { ReadContext, Reader } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import {
  type HtmlElement,
  type HtmlNode,
  hasClass,
  isElement,
  parseHtml,
  rawTextOf,
  select,
  wordsOf,
} from '../text/html.ts';
import { withAddress } from '../text/literal.ts';
import { placeOf, unmapped } from '../text/values.ts';
import { Chat, type Message, NOTICES, OMITTED, STICKERS } from './chat.ts';
import { claimFurniture, TELEGRAM } from './telegram.ts';

const FILE_KINDS = ['photo', 'video', 'file', 'audio_file', 'voice_message'].map((kind) => `media_${kind}`);

/** What carries over from one page of a chat to the next. */
interface Speaker {
  author: string;
  forwardedFrom: string;
  messages: number;
}

/** Telegram Desktop's web pages: `messages.html`, `messages2.html` and so on, in a folder for each chat. */
export const telegramHtml: Reader = {
  format: TELEGRAM,

  async recognises(document) {
    if (!/^html?$/.test(document.extension)) return false;
    const html = await document.text();
    return /class="history"|chat_page/.test(html) && /class="message (?:default|service)/.test(html);
  },

  async read(documents, context) {
    const pages = documents.toSorted((a, b) => a.path.localeCompare(b.path, 'en', { numeric: true }));
    const speakers = new Map<string, Speaker>();
    await context.eachDocument(pages, async (page) => {
      const speaker = speakers.get(page.folder) ?? { author: '', forwardedFrom: '', messages: 0 };
      speakers.set(page.folder, speaker);
      await readPage(page, speaker, context);
    });
    const roots = new Set(pages.map(({ folder }) => folder.replace(/chats\/chat_\d+\/$/, '')));
    for (const root of roots) claimFurniture(root, context);
  },
};

async function readPage(page: Document, speaker: Speaker, context: ReadContext): Promise<void> {
  const html = await page.text();
  const nodes = parseHtml(html);
  if (!/<\/html>/i.test(html)) context.warn(page.path, 'It is cut off, so its last messages may be lost.');
  const next = select(nodes, '.pagination').filter(({ attribs }) => attribs.href);
  for (const { attribs } of next.filter((link) => !context.files.find(page.folder, link.attribs.href ?? '')))
    context.warn(page.path, `The chat goes on in “${attribs.href}”, which is not among these files.`);

  const chat = new Chat('Telegram', wordsOf(select(select(nodes, '.page_header'), '.text')[0]));
  for (const element of select(nodes, '.message')) {
    if (hasClass(element, 'service')) {
      // A negative number marks the line that opens each day.
      if (!element.attribs.id?.startsWith('message-')) chat.leaveOut(NOTICES);
      continue;
    }
    const message = messageOf(element, speaker);
    const media = select(element.children, '.media_wrap').flatMap(({ children }) =>
      children.filter(isElement),
    );
    for (const item of media) {
      const link = item.attribs.href ?? '';
      if (hasClass(item, 'media_call')) chat.leaveOut(NOTICES);
      else if (hasClass(item, 'sticker_wrap') || wordsOf(select([item], '.title')) === 'Sticker')
        chat.leaveOut(STICKERS);
      else if (link !== '' && !/^[a-z]+:/i.test(link))
        message.attachments.add(context.files.find(page.folder, link), decodeLink(baseName(link)));
      else if (FILE_KINDS.some((kind) => hasClass(item, kind))) chat.leaveOut(OMITTED);
      else addShared(item, message);
    }
    if (media.length === 0 && message.text === '') chat.leaveOut('Messages with no words or files');
    chat.add(message);
  }
  await chat.addTo(context, page, 'message');
}

function childOf(parent: HtmlElement | undefined, ...names: string[]): HtmlElement | undefined {
  return parent?.children.filter(isElement).find((child) => names.every((name) => hasClass(child, name)));
}

/** A message that follows another from the same person does not repeat the name. */
function messageOf(element: HtmlElement, speaker: Speaker): Message {
  const body = childOf(element, 'body');
  const forwarded = childOf(body, 'forwarded', 'body');
  speaker.author = nameIn(body) || speaker.author;
  speaker.forwardedFrom = forwarded ? nameIn(forwarded) || speaker.forwardedFrom : '';
  speaker.messages += 1;
  return {
    line: Number(/\d+$/.exec(element.attribs.id ?? '')?.[0] ?? speaker.messages),
    text: typedText(childOf(forwarded ?? body, 'text')?.children ?? []).trim(),
    when: whenOf(childOf(body, 'date')?.attribs.title ?? ''),
    author: speaker.author,
    attachments: new Attachments(),
    extra: unmapped({ forwardedFrom: speaker.forwardedFrom, signedBy: wordsOf(childOf(body, 'signature')) }),
  };
}

/** Beside the name there may be a date, or the bot through which the message was sent. */
function nameIn(body: HtmlElement | undefined): string {
  const words = childOf(body, 'from_name')?.children.filter((node) => !isElement(node));
  return wordsOf(words).replace(/ via @\w+$/, '');
}

/** Telegram puts the day first in every language. */
function whenOf(stamp: string): WallClock | null {
  const date = parseDate(stamp);
  return date && wallClockOf(date, 'day-first');
}

function typedText(nodes: HtmlNode[]): string {
  const pieces = nodes.map((node) => {
    if (!isElement(node)) return rawTextOf(node);
    if (node.name === 'br') return '\n';
    const words = typedText(node.children);
    if (node.name === 'blockquote' || node.name === 'pre') return `${words}\n`;
    return words.startsWith('@') ? words : withAddress(words, node.attribs.href ?? '');
  });
  return pieces.join('');
}

/** A place, a poll, a contact or the like, as the lines that Telegram shows for it. */
function addShared(item: HtmlElement, message: Message): void {
  const lines = select([item], 'div')
    .filter(({ children }) => !children.some((child) => isElement(child) && child.name === 'div'))
    .map((line) => wordsOf(line));
  message.text = [message.text, ...lines].filter(Boolean).join('\n');
  const [, latitude, longitude] = /[?&]q=(-?[\d.]+),(-?[\d.]+)/.exec(item.attribs.href ?? '') ?? [];
  const name = hasClass(item, 'media_venue') ? lines.filter(Boolean).join(', ') : '';
  message.place = placeOf(name, latitude, longitude);
}
