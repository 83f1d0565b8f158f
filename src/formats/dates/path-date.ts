import { withoutExtension } from '../paths.ts';
import { isWholeDay, parseDate, scanDate, type WrittenDate } from './date-text.ts';
import { monthNamed, weekdaysNamed } from './names.ts';
import { parseTime } from './time-text.ts';

const WORD_STARTS = /(?<![\p{L}\p{N}])[\p{L}\p{N}]|(?<=\p{L})\d/gu;

export interface PathDate {
  date: WrittenDate | null;
  /** The file's name without its date. */
  title: string;
}

/** The day that a note's name gives, alone or with its folders: `2024-03-05 Lisbon`, `2024/March/05`. */
export function dateInPath(path: string): PathDate {
  const [name = '', ...folders] = withoutExtension(path).split('/').reverse();
  // The top folder is what was dropped, and a date there is more likely that of the export.
  const parentDay = folders.length > 1 ? parseWholeDay(folders[0] ?? '') : null;
  return (
    dateInName(name) ??
    dateAcrossFolders(name, folders) ?? { date: parentDay, title: name === 'index' ? '' : name }
  );
}

/** The month that a note's name gives, alone or with its folder: `2023-01`, `Journal March 2023`, `2023/01`. */
export function monthInPath(path: string): PathDate | null {
  const [name = '', parent = ''] = withoutExtension(path).split('/').reverse();
  const month = /^\d\d?$/.test(name) ? name.padStart(2, '0') : name;
  const full = isYear(parent) && /^(?:\d\d|\p{L}+)$/u.test(month) ? `${parent}-${month}` : name;
  for (const { index } of full.matchAll(WORD_STARTS)) {
    const found = scanDate(full.slice(index));
    if (!found?.date.year || !found.date.month || found.date.month > 12 || found.date.day !== null) continue;
    return {
      date: found.date,
      title: [full.slice(0, index), found.rest].map(withoutJoiners).filter(Boolean).join(' '),
    };
  }
  return null;
}

function parseWholeDay(text: string): WrittenDate | null {
  const date = parseDate(text);
  return date && isWholeDay(date) ? date : null;
}

function dateInName(name: string): PathDate | null {
  for (const { index } of name.matchAll(WORD_STARTS)) {
    const found = scanDate(name.slice(index));
    if (!found || !isWholeDay(found.date)) continue;
    // A name cannot hold a colon, so a time is written 1430, 14-30 or 14_30_05.
    const clock = /^[ T_-](\d\d)[-_]?(\d\d)(?:[-_]?\d\d)?(?=$|[ .]\D|\.\d)/.exec(found.rest);
    const time = clock && parseTime(`${clock[1]}:${clock[2]}`);
    const rest = time ? found.rest.slice(clock[0].length) : found.rest;
    const title = [name.slice(0, index), rest].map(withoutJoiners).filter(Boolean).join(' ');
    return {
      date: { ...found.date, time: time ?? found.date.time },
      title: /\p{L}/u.test(title) ? title : '',
    };
  }
  return null;
}

function dateAcrossFolders(name: string, [parent = '', grandparent = '']: string[]): PathDate | null {
  const [year, month] = isYear(parent) ? [parent, null] : yearAndMonth(parent, grandparent);
  if (!isYear(year)) return null;
  const named = scanDate(name);
  if (named?.date.day && named.date.month && !named.date.isOrderOpen) {
    return { date: { ...named.date, year: Number(year) }, title: withoutJoiners(named.rest) };
  }
  const [, first, second, rest = ''] = /^(\d\d?)(?:[-_.](\d\d))?(?!\d)(.*)$/.exec(name) ?? [];
  const monthAndDay = second ? `${first}-${second}` : month && first && `${month}-${first}`;
  const title = withoutJoiners(rest);
  const date = monthAndDay ? parseWholeDay(`${year}-${monthAndDay}`) : null;
  return date && { date, title: weekdaysNamed(title).length > 0 ? '' : title };
}

function yearAndMonth(parent: string, grandparent: string): [string, number | null] {
  const both = parseDate(parent);
  if (both?.month) return [String(both.year), both.month];
  return [grandparent, Number(/^\d\d?(?!\d)/.exec(parent)?.[0]) || monthNamed(parent)];
}

function isYear(text: string): boolean {
  return /^[12]\d{3}$/.test(text);
}

function withoutJoiners(text: string): string {
  return text.replace(/^[\s_,.)–—-]+|[\s_,(–—-]+$/g, '');
}
