import { isWholeDay, scanDate, type WrittenDate } from '../dates/date-text.ts';
import { weekdaysNamed } from '../dates/names.ts';

const LONGEST_TITLE_WORDS = 8;
const LONGEST_BARE_TITLE_WORDS = 4;
const UNDERLINE = /^\s*([=\-~_*])\1{2,}\s*$/;
const SEPARATOR = /^(?:[.\])]?\s*[-–—:|·~,]+\s*|\.?\s*\t\s*|\]\s+|\s+(?=\())/;

/** A line that begins with a date, and how much it looks like the start of an entry. */
export interface DatedLine {
  date: WrittenDate;
  /** What follows the date. */
  words: string;
  /** 1 to 6 for a Markdown heading. */
  level: number | null;
  /** A heading, or set off by bold, an underline, rules or a "Date:" label. */
  isMarked: boolean;
  isUnderlined: boolean;
  /** Only a date; a date and a short title; or a date and then prose, as in a log of one line a day. */
  shape: 'bare' | 'titled' | 'running';
}

export function readDatedLine(line: string, next = ''): DatedLine | null {
  const hashes = /^ {0,3}(#{1,6})\s+/.exec(line);
  const underline = hashes ? undefined : UNDERLINE.exec(next)?.[1];
  const bullet = /^[-*•] (?!.* [-*]$)/.exec(line);
  // “14. Mai 2023” is escaped where it came from a page, so as not to be a list.
  const content = line
    .slice((hashes ?? bullet)?.[0].length ?? 0)
    .trim()
    .replace(/^(\d+)\\\./, '$1.');
  const plain = undecorated(content);
  const isMarked = !bullet && (hashes !== null || underline !== undefined || plain !== content);

  const found = findDate(plain, isMarked);
  const shape = found && shapeOf(found.words, found.isSeparated, isMarked);
  if (!found || !shape) return null;
  return {
    date: found.date,
    words: found.words,
    level: hashes?.[1]?.length ?? (underline ? Number(underline !== '=') + 1 : null),
    isMarked,
    isUnderlined: underline !== undefined,
    shape: bullet ? 'running' : shape,
  };
}

function undecorated(content: string): string {
  if (content.length > 300) return content.replace(/^\*\*([^*]+)\*\*/, '$1');
  return content
    .replace(/\*\*|__|\[\[|\]\]/g, '')
    .replace(/^([*_-])(.+)\1$/, '$2')
    .replace(/^[-=*_~#—\s]+|[-=*_~#—\s]+$/g, '')
    .replace(/^(?:\p{Extended_Pictographic}\ufe0f?\s*|(?:date|datum|fecha|data|entry)\s*:\s*)/iu, '');
}

function findDate(
  plain: string,
  isMarked: boolean,
): { date: WrittenDate; words: string; isSeparated: boolean } | null {
  const leading = scanDate(plain.replace(/^[[(]/, ''));
  if (leading) {
    const rest = /^[\s.:,\])]*$/.test(leading.rest) ? '' : leading.rest;
    const separator = SEPARATOR.exec(rest)?.[0] ?? '';
    // After a comma, small letters go on with a sentence.
    const isSeparated = separator !== '' && !/^,\s*\p{Ll}/u.test(rest);
    const words = rest
      .slice(separator.length)
      .trim()
      .replace(/^\((.*)\)$/, '$1');
    if (leading.date.day !== null || words === '') {
      return isSeparated || /^(?:\s|$)/.test(rest) ? { date: leading.date, words, isSeparated } : null;
    }
  }
  const dayOnly = dayOfMonth(plain, isMarked);
  if (dayOnly) return { date: dayOnly, words: '', isSeparated: false };

  // A heading may have its title first: "Lisbon – 3 March 2021", "Day 4 (3 March 2021)".
  const mayLeadWithTitle = isMarked || /^(?:day|entry) #?\d/i.test(plain);
  const [, title, ending] =
    (mayLeadWithTitle && /^(.{1,80}?)(?: [-–—|·] |[:,] | \()(.*?)\)?$/.exec(plain)) || [];
  const trailing = ending ? scanDate(ending) : null;
  if (!title || trailing?.rest !== '' || !isWholeDay(trailing.date)) return null;
  return { date: trailing.date, words: title, isSeparated: true };
}

/** "Monday 14th" or "## 14", under a heading that names the month. */
function dayOfMonth(plain: string, isMarked: boolean): WrittenDate | null {
  const [, weekday, day, ordinal] =
    /^(?:(\p{L}+)\.?,? (?:the )?)?(\d\d?)(st|nd|rd|th)?\.?$/u.exec(plain) ?? [];
  const weekdays = weekday ? weekdaysNamed(weekday) : [];
  if (!day || (weekday ? weekdays.length === 0 : !isMarked && !ordinal)) return null;
  return {
    written: plain,
    year: null,
    month: null,
    day: Number(day),
    isOrderOpen: false,
    weekdays,
    time: null,
    isUtc: false,
  };
}

function shapeOf(words: string, isSeparated: boolean, isMarked: boolean): DatedLine['shape'] | null {
  if (words === '') return 'bare';
  // "3 March 2019 was the last time" is a sentence that happens to begin with a date.
  if (!isSeparated && /^[\p{Ll},]/u.test(words)) return null;
  const count = words.split(/\s+/, 40).length;
  if (isMarked) return count <= 2 * LONGEST_TITLE_WORDS ? 'titled' : 'running';
  const isShort = count <= (isSeparated ? LONGEST_TITLE_WORDS : LONGEST_BARE_TITLE_WORDS);
  return isShort && !words.endsWith('.') ? 'titled' : 'running';
}
