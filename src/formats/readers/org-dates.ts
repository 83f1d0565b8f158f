import { isWholeDay, parseDate, scanDate, type WrittenDate } from '../dates/date-text.ts';
import { parseTime } from '../dates/time-text.ts';
import { readDatedLine } from '../text/date-headings.ts';
import type { OrgNode } from '../text/org-outline.ts';

const STAMP = /[[<](\d{4}-\d\d-\d\d)(?: [^\s\d\]>]+)?(?: (\d\d?:\d\d))?[^[\]<>\n]{0,40}[\]>]/;
/** The line that a capture template adds, such as "Entered on [2021-03-14 Sun 09:30]". */
const STAMP_LINE = new RegExp(
  String.raw`^\s*(?:- )?(?:(?:entered|added|created|captured|logged|written|date)(?: on| at)?:? *)?${STAMP.source}$`,
  'i',
);
const LEADING_TIME =
  /^(TODO |DONE )?[[<]?(\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.?m\b\.?)?)[\]>]?(?: +[-–—:](?= ))?(?: +|$)/i;
/** The upper levels of a datetree: "2021", "2021-03 March", "2021-W10", "2021-Q1". */
const PERIOD = /^(\d{4})(?:(-\d\d)(?: \p{L}+\.?)?|-[WQ]\d\d?)?$/u;

/** How a heading is dated, and what is left of its title and body without the date. */
export interface Dating {
  /** A `day` has entries under it. A `plan` is only when a task was done or is due. */
  kind: 'period' | 'day' | 'entry' | 'plan' | 'none';
  date: WrittenDate | null;
  /** The date is in the title, so it holds for the headings below too. */
  isHeaded?: boolean;
  title: string;
  body: string[];
}

export function dateOfStamp(text = ''): WrittenDate | null {
  const [, day, time] = STAMP.exec(text) ?? [];
  const date = parseDate(day ?? text);
  return date && { ...date, time: time ? parseTime(time) : date.time };
}

/** What the headings above, or the file, say of the date. */
export interface Setting {
  day: WrittenDate | null;
  period: WrittenDate | null;
}

export function datingOf(node: OrgNode, { day, period: within }: Setting): Dating {
  const { properties, planning } = node;
  const isBare = node.children.length > 0 || node.body.every((line) => line === '');
  const period = isBare ? periodIn(node.title, within) : null;
  if (period) return { kind: 'period', date: period, title: '', body: node.body };

  const created = dateOfStamp(properties.created ?? properties.date ?? properties.creation_time);
  const headed = dateInTitle(node.title, within);
  const stamped = dateInBody(node.body);
  const [written = '', keyword = '', clock] = LEADING_TIME.exec(headed?.words ?? node.title) ?? [];
  const title = keyword + (headed?.words ?? node.title).slice(written.length);
  // org-journal writes the heading in the user's own format, and the day beneath it in digits.
  const isJournalDay = /^\d{8}$/.test(properties.created ?? '');
  const own = (isJournalDay ? created : headed?.date) ?? created ?? stamped?.date;
  // An entry filed under a day belongs to it, even if it was typed the morning after.
  const base = day && !headed && !isJournalDay ? { ...day, time: null } : own;
  const timed = [own, created, stamped?.date].find((one) => one?.time && base && isSameDay(one, base));
  const time = (clock && parseTime(clock)) || (timed?.time ?? null);

  if (base && (own || time)) {
    const isDay = isJournalDay || (headed !== null && title === '' && time === null);
    const isUsed = stamped !== null && isSameDay(stamped.date, base);
    return {
      kind: isDay ? 'day' : 'entry',
      date: { ...base, time },
      isHeaded: headed !== null,
      title,
      body: isUsed ? stamped.body : node.body,
    };
  }
  const planned = planning ? dateOfStamp(/CLOSED:(.*)/.exec(planning)?.[1] ?? planning) : null;
  const kind = planned && !day ? 'plan' : 'none';
  return { kind, date: kind === 'plan' ? planned : null, title: node.title, body: node.body };
}

export function isSameDay(a: WrittenDate, b: WrittenDate): boolean {
  return a.year === b.year && a.month === b.month && a.day === b.day;
}

function periodIn(title: string, within: WrittenDate | null): WrittenDate | null {
  const [, year, month = ''] = PERIOD.exec(title) ?? [];
  const found = scanDate(year ? year + month : title);
  if (found?.rest !== '' || found.date.day !== null) return null;
  const date = { ...found.date, year: found.date.year ?? within?.year ?? null };
  return date.year === null ? null : date;
}

function dateInTitle(title: string, within: WrittenDate | null): { date: WrittenDate; words: string } | null {
  const [stamp] = STAMP.exec(title) ?? [];
  const stamped = stamp ? dateOfStamp(stamp) : null;
  if (stamped) return { date: stamped, words: withoutStamp(title) };
  // A datetree names the weekday in the user's language, which may be one that is not known here.
  const [, day] = /^(\d{4}-\d\d-\d\d) (?:星期.|.曜日|.요일)$/.exec(title) ?? [];
  const found = readDatedLine(`# ${day ?? title}`);
  if (!found) return null;
  const { year, month } = found.date;
  const date = { ...found.date, year: year ?? within?.year ?? null, month: month ?? within?.month ?? null };
  return isWholeDay(date) ? { date, words: found.words } : null;
}

/** A range says more than the entry's date does, so it stays. */
function withoutStamp(text: string): string {
  if (/[\]>]--[[<]/.test(text)) return text;
  return text
    .replace(STAMP, '')
    .replace(/^[\s:–—-]+/, '')
    .trim();
}

/** For a file that has stamps between its paragraphs and no headings: a date as any text would have it. */
export function withPlainStamp(line: string): string {
  const [, day, time] = /^(?:- )?[[<]/.test(line) ? (STAMP.exec(line.slice(0, 70)) ?? []) : [];
  const words = day ? withoutStamp(line) : '';
  return day ? `# ${day} ${time ?? ''}\n${words}` : line;
}

/** A stamp on a line of its own, or one that opens the text. Any other is something that the entry mentions. */
function dateInBody(body: string[]): { date: WrittenDate; body: string[] } | null {
  const first = body.findIndex((line) => line.trim() !== '');
  const alone = body.findIndex((line) => STAMP_LINE.test(line));
  const opens = body[first]?.trim().search(STAMP) === 0;
  const index = opens ? first : alone;
  const line = body[index];
  const date = line === undefined ? null : dateOfStamp(line);
  if (!date || line === undefined) return null;
  const rest = index === alone ? [] : [withoutStamp(line)];
  return { date, body: body.toSpliced(index, 1, ...rest) };
}
