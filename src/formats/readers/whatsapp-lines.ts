import { isWholeDay, scanDate, type WrittenDate } from '../dates/date-text.ts';

const DIRECTION_MARKS = /[\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
const LEADING_MARKS = /^[\u200e\u200f\u202a-\u202e\ufeff]+/;
const STAMP_CHARS = 60;
const LONGEST_SENDER_CHARS = 60;

export interface ChatLine {
  date: WrittenDate;
  /** How the stamp is closed: `]` on iOS, `-` on Android and `:` in old versions. */
  style: string;
  /** Null for a notice of the app's. */
  sender: string | null;
  /** With its direction marks, which on iOS flag what the app wrote. */
  text: string;
  /** Counted from 1. */
  number: number;
}

export function withoutDirectionMarks(text: string): string {
  return text.replace(DIRECTION_MARKS, '');
}

/** The messages of a chat. A line without a stamp in the file's own style continues the message before. */
export function splitMessages(text: string): ChatLine[] {
  const messages: ChatLine[] = [];
  for (const [index, line] of text.split('\n').entries()) {
    const message = readLine(line, index + 1);
    const previous = messages.at(-1);
    const isOwnStyle =
      !previous ||
      (message?.style === previous.style && message.date.isOrderOpen === previous.date.isOrderOpen);
    if (message && isOwnStyle) messages.push(message);
    else if (previous) previous.text += `\n${line}`;
  }
  return messages;
}

function readLine(line: string, number: number): ChatLine | null {
  const marked = line.replace(LEADING_MARKS, '');
  const isBracketed = marked.startsWith('[');
  // Arabic and Hebrew exports have marks between the stamp's numbers.
  const opening = withoutDirectionMarks(marked.slice(Number(isBracketed), STAMP_CHARS));
  const found = /^\S{0,3}\s?\p{Nd}/u.test(opening) ? scanDate(opening) : null;
  if (!found || !isWholeDay(found.date) || found.date.time === null) return null;
  const closing = (isBracketed ? /^(\])\s?/ : /^\s?([-–:])\s/).exec(found.rest);
  if (!closing) return null;

  const rest = afterVisible(marked, Number(isBracketed) + found.date.written.length + closing[0].length);
  const style = closing[1]?.replace('–', '-') ?? '';
  const colon = rest.search(/[:：](?!\/\/)/);
  const sender = withoutDirectionMarks(rest.slice(0, Math.max(colon, 0)))
    .replace(/^~\s/, '')
    .trim();
  // A notice can quote a colon, as in: Ana changed the subject to "Trip: Rome".
  const isNotice =
    sender === '' || sender.length > LONGEST_SENDER_CHARS || sender.split(/["“”„«»]/).length % 2 === 0;
  if (isNotice) return { date: found.date, style, sender: null, text: rest, number };
  return { date: found.date, style, sender, text: rest.slice(colon + 1).replace(/^ /, ''), number };
}

/** What follows so many characters, not counting direction marks. */
function afterVisible(text: string, count: number): string {
  let index = 0;
  for (let seen = 0; seen < count && index < text.length; index++) {
    if (withoutDirectionMarks(text.charAt(index)) !== '') seen += 1;
  }
  return text.slice(index);
}
