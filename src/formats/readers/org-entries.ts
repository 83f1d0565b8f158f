import { isWholeDay, type WrittenDate } from '../dates/date-text.ts';
import type { PathDate } from '../dates/path-date.ts';
import type { OrgNode } from '../text/org-outline.ts';
import { type Dating, dateOfStamp, datingOf } from './org-dates.ts';

/** An entry to be, with the headings that it lies under. */
export interface Found extends Omit<Dating, 'kind' | 'isHeaded'> {
  node: OrgNode;
  tags: string[];
  outline: string[];
}

type Above = Pick<Found, 'tags' | 'outline'> & { day: WrittenDate | null; period: WrittenDate | null };

/** Each dated heading is an entry, with the undated ones under it. A file with none is one entry. */
export function entriesOfFile(root: OrgNode, named: PathDate): Found[] {
  const own = datingOf({ ...root, children: [], body: [] }, null);
  const stated = own.date && isWholeDay(own.date) ? own.date : null;
  const date = stated ?? named.date ?? dateOfStamp(root.properties.date);
  const title = stated ? own.title : root.title;
  // A date among a file's settings says when it was begun. Only a file that is called by a day is that day's.
  const isDaily =
    date !== null && ((named.date !== null && named.title === '') || (title === '' && root.title !== ''));
  const above = { tags: root.tags, outline: [], day: isDaily ? date : null, period: null };
  const file = { node: root, date, title: title || named.title, tags: root.tags, outline: [] };
  if (!root.children.some((child) => hasDate(child, above.day, !date)))
    return [{ ...file, body: wholeBody(root, root.body) }];
  const preamble = hasWords(root.body) ? [{ ...file, body: root.body }] : [];
  return [...preamble, ...root.children.flatMap((child) => entriesUnder(child, above))];
}

function hasWords(body: string[]): boolean {
  return body.some((line) => line.trim() !== '');
}

function hasDate(node: OrgNode, day: WrittenDate | null, doPlansCount: boolean): boolean {
  const { kind } = datingOf(node, day);
  const isDated = kind === 'day' || kind === 'entry' || (kind === 'plan' && doPlansCount);
  return isDated || node.children.some((child) => hasDate(child, day, doPlansCount));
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
  const { kind, date, title, body, isHeaded } = datingOf(node, above.day);
  const tags = [...above.tags, ...node.tags];
  const day = kind === 'day' || (kind === 'entry' && isHeaded) ? date : above.day;
  const isApart = (child: OrgNode): boolean =>
    kind === 'period' || (kind === 'day' && !hasWords(body)) || hasDate(child, day, kind === 'none' && !day);
  const isGroup = kind !== 'entry' && kind !== 'plan' && node.children.some(isApart);
  const apart = node.children.filter((child) => isGroup || isApart(child));
  const within = isGroup ? [] : node.children.filter((child) => !isApart(child));
  const isSpent = !hasWords(body) && within.length === 0 && (isGroup || kind === 'period');

  const below: Above = {
    tags,
    outline: title ? [...above.outline, title] : above.outline,
    day,
    period: kind === 'period' ? date : above.period,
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
