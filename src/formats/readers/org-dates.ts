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
const LEADING_TIME = /^[[<]?(\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.?m\b\.?)?)[\]>]?(?: +[-–—:](?= ))?(?: +|$)/i;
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

/** `day` is the one that a heading above, or the file, gives. */
export function datingOf(node: OrgNode, day: WrittenDate | null): Dating {
  const { properties, planning } = node;
  const [, year, month = ''] = PERIOD.exec(node.title) ?? [];
  const period = year ? parseDate(year + month) : node.children.length > 0 && !day && monthIn(node.title);
  if (period) return { kind: 'period', date: period, title: '', body: node.body };

  const created = dateOfStamp(properties.created ?? properties.date ?? properties.creation_time);
  const headed = dateInTitle(node.title);
  const stamped = dateInBody(node.body);
  const [written = '', clock] = LEADING_TIME.exec(headed?.words ?? node.title) ?? [];
  const title = (headed?.words ?? node.title).slice(written.length);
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

function monthIn(title: string): WrittenDate | null {
  const found = scanDate(title);
  return found?.rest === '' && found.date.year !== null && found.date.day === null ? found.date : null;
}

function dateInTitle(title: string): { date: WrittenDate; words: string } | null {
  const [stamp] = STAMP.exec(title) ?? [];
  const stamped = stamp && !title.includes(`${stamp}--`) ? dateOfStamp(stamp) : null;
  if (stamp && stamped)
    return {
      date: stamped,
      words: title
        .replace(stamp, '')
        .replace(/^[\s:–—-]+/, '')
        .trim(),
    };
  if (stamp) return withTitle(dateOfStamp(stamp), title);
  // A datetree names the weekday in the user's language, which may be one that is not known here.
  const [, day] = /^(\d{4}-\d\d-\d\d) (?:星期.|.曜日|.요일)$/.exec(title) ?? [];
  const found = readDatedLine(`# ${day ?? title}`);
  return found && isWholeDay(found.date) ? found : null;
}

function withTitle(date: WrittenDate | null, words: string): { date: WrittenDate; words: string } | null {
  return date && { date, words };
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
  const rest =
    index === alone
      ? []
      : [line.includes(']--') || line.includes('>--') ? line : line.replace(STAMP, '').trim()];
  return { date, body: body.toSpliced(index, 1, ...rest) };
}
