import { isWholeDay } from '../dates/date-text.ts';
import type { PathDate } from '../dates/path-date.ts';
import { splitAtDates } from '../text/dated-sections.ts';
import type { OrgNode } from '../text/org-outline.ts';
import { type Dating, dateOfStamp, datingOf, type Setting, withPlainStamp } from './org-dates.ts';

/** An entry to be, with the headings that it lies under. */
export interface Found extends Omit<Dating, 'kind' | 'isHeaded'> {
  node: OrgNode;
  tags: string[];
  outline: string[];
}

type Above = Pick<Found, 'tags' | 'outline'> & Setting;

/** Each dated heading is an entry, with the undated ones under it. A file with none is one entry. */
export function entriesOfFile(root: OrgNode, named: PathDate): Found[] {
  const own = datingOf({ ...root, children: [], body: [] }, { day: null, period: null });
  const stated = own.date && isWholeDay(own.date) ? own.date : null;
  const date = stated ?? named.date ?? dateOfStamp(root.properties.date);
  const title = stated ? own.title : root.title;
  // A date among a file's settings says when it was begun. Only a file that is called by a day is that day's.
  const isDaily =
    date !== null && ((named.date !== null && named.title === '') || (title === '' && root.title !== ''));
  const above = { tags: root.tags, outline: [], day: isDaily ? date : null, period: null };
  const file = { node: root, date, title: title || named.title, tags: root.tags, outline: [] };
  if (!root.children.some((child) => hasDate(child, above, !date))) {
    const whole = { ...file, body: wholeBody(root, root.body) };
    return date ? [whole] : cutAtDates(whole);
  }
  const preamble = hasWords(root.body) ? [{ ...file, body: root.body }] : [];
  return [...preamble, ...root.children.flatMap((child) => entriesUnder(child, above))];
}

function cutAtDates(whole: Found): Found[] {
  const sections = splitAtDates(whole.body.map(withPlainStamp).join('\n'), '');
  if (sections.filter(({ date }) => date && isWholeDay(date)).length < 2) return [whole];
  return sections
    .filter(({ date, text }) => date?.day || text.trim() !== '')
    .map(({ date, title, text }) => ({ ...whole, date, title, body: text.split('\n') }));
}

function hasWords(body: string[]): boolean {
  return body.some((line) => line.trim() !== '');
}

function hasDate(node: OrgNode, setting: Setting, doPlansCount: boolean): boolean {
  const { kind, date } = datingOf(node, setting);
  const below = kind === 'period' ? { day: null, period: date } : setting;
  const isDated = kind === 'day' || kind === 'entry' || (kind === 'plan' && doPlansCount);
  return isDated || node.children.some((child) => hasDate(child, below, doPlansCount));
}

/** With the headings under it, as subheadings. */
function wholeBody(node: OrgNode, body: string[], children = node.children): string[] {
  const under = children.flatMap((child) => [
    `${'*'.repeat(Math.max(2, child.level))} ${[child.title, ...child.tags.map((tag) => `#${tag}`)].join(' ')}`,
    ...(child.planning ? [child.planning] : []),
    ...wholeBody(child, child.body),
  ]);
  return [...dedented(body), ...under];
}

function dedented(body: string[]): string[] {
  const indent = body.reduce((least, line) => (line ? Math.min(least, line.search(/\S/)) : least), 100);
  // A star that moved to the margin would become a heading.
  return body.map((line) => line.slice(indent).replace(/^\* /, '- '));
}

function entriesUnder(node: OrgNode, above: Above): Found[] {
  const { kind, date, title, body, isHeaded } = datingOf(node, above);
  const tags = [...above.tags, ...node.tags];
  const day = kind === 'day' || (kind === 'entry' && isHeaded) ? date : kind === 'period' ? null : above.day;
  const period = kind === 'period' ? date : above.period;
  const isApart = (child: OrgNode): boolean =>
    kind === 'period' ||
    (kind === 'day' && !hasWords(body)) ||
    hasDate(child, { day, period }, kind === 'none' && !day);
  const isGroup = kind !== 'entry' && kind !== 'plan' && node.children.some(isApart);
  const apart = node.children.filter((child) => isGroup || isApart(child));
  const within = isGroup ? [] : node.children.filter((child) => !isApart(child));
  const isSpent = !hasWords(body) && within.length === 0 && (isGroup || kind === 'period');

  const below: Above = {
    tags,
    outline: title ? [...above.outline, title] : above.outline,
    day,
    period,
  };
  const fallback = above.day ? { ...above.day, time: null } : above.period;
  const own = {
    node,
    title,
    tags,
    outline: above.outline,
    date: date ?? fallback,
    body: wholeBody(node, body, within),
  };
  return [...(isSpent ? [] : [own]), ...apart.flatMap((child) => entriesUnder(child, below))];
}
