import { parseDateField } from '../dates/date-field.ts';
import { isWholeDay, maybeSameDay, parseDate, type WrittenDate } from '../dates/date-text.ts';
import { dateInPath, monthInPath, type PathDate } from '../dates/path-date.ts';
import { plainName } from '../paths.ts';
import type { ReadContext } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import { isTitle, type Section, splitAtDates } from '../text/dated-sections.ts';
import { splitFrontMatter } from '../text/front-matter.ts';
import { htmlToText } from '../text/html-to-text.ts';
import { inOneDialect } from '../text/note-syntax.ts';
import { orgToMarkdown, splitOutlineProperties } from '../text/outliner.ts';
import { type Properties, readProperties } from '../text/properties.ts';
import type { Fields } from '../text/values.ts';

const MARKED_UP = /^(?:md|markdown|mdown|org|html?)$/;
/** A text file that embeds a picture like this was written as Markdown. */
const PICTURE = /!\[[^[\]\n]*\]\([^()\n]+\)|!\[\[[^[\]\n]+\]\]/;

/** A file taken apart, before any of its dates is settled. */
export interface Note {
  frontMatter: Fields;
  properties: Properties;
  body: string;
  isPlain: boolean;
  /** From its front matter or its path. */
  date: WrittenDate | null;
  /** Another day that its name gives, which the front matter overrules. */
  overruled: WrittenDate | null;
  nameTitle: string;
  /** Empty unless the file is a run of dated entries. */
  sections: Section[];
}

export async function parseNote(document: Document, context: ReadContext): Promise<Note> {
  const text = await document.prose();
  const isPlain = !MARKED_UP.test(document.extension) && !PICTURE.test(text);
  const matter = splitFrontMatter(asMarkdown(text, document.extension));
  const { fields, body } = isPlain
    ? { fields: {}, body: matter.body }
    : splitOutlineProperties(context.options.isLinked ? inOneDialect(matter.body) : matter.body);
  const properties = readProperties({ ...fields, ...withSplitTags(matter.fields) }, ['text']);
  const named = dayInName(document.path, context);
  const month = named.date ? null : monthInPath(document.path);
  const stated = parseDateField(properties.date, properties.time);
  const created = parseDateField(properties.created, properties.time);
  const titled = parseDate(properties.title);
  const date = stated ?? named.date ?? created ?? (titled?.day ? titled : null);

  const isDaily = (stated !== null && !document.isChosen) || (named.date !== null && named.title === '');
  const sections = isDaily ? [] : splitAtDates(body, plainName(document.path), month?.date);
  return {
    frontMatter: matter.fields,
    properties,
    body,
    isPlain,
    date: date ?? month?.date ?? null,
    overruled: stated && !stated.isUtc && named.date && !maybeSameDay(stated, named.date) ? named.date : null,
    nameTitle: (date ? named : (month ?? named)).title,
    sections: isRunOfEntries(sections, date !== null, document.isChosen) ? sections : [],
  };
}

function dayInName(path: string, { nameDaters }: ReadContext): PathDate {
  const date = nameDaters.map((dateOf) => dateOf(path)).find(Boolean);
  return date ? { date, title: '' } : dateInPath(path);
}

function asMarkdown(text: string, extension: string): string {
  if (extension === 'org') return orgToMarkdown(text);
  if (!/^html?$/.test(extension)) return text;
  return htmlToText(text, { embed: (link, isShown) => (isShown ? `![](<${link}>)` : undefined) });
}

/** In front matter, tags in one text may be divided by spaces alone. */
function withSplitTags(fields: Fields): Fields {
  const split = ([name, value]: [string, unknown]): [string, unknown] => {
    const isSpaced = /^tags?$/i.test(name) && typeof value === 'string' && !/[,;[]/.test(value);
    return [name, isSpaced ? value.split(/\s+/) : value];
  };
  return Object.fromEntries(Object.entries(fields).map(split));
}

/** One date in the middle of a note in a folder is something it mentions, not the start of an entry. */
export function isRunOfEntries(
  [preamble, ...dated]: Section[],
  hasOwnDate: boolean,
  isChosen: boolean,
): boolean {
  const days = dated.filter(({ date }) => date && isWholeDay(date)).length;
  if (days >= 2) return true;
  if (hasOwnDate) return false;
  const opening = preamble?.text.trim() ?? '';
  if (isChosen) return days === 1 || (dated.length > 0 && isOnlyTitle(opening));
  return days === 1 && (opening === '' || (opening.startsWith('#') && isOnlyTitle(opening)));
}

export function isOnlyTitle(text: string): boolean {
  const lines = text.split('\n').filter((line) => /[^\s=-]/.test(line));
  return lines.length <= 1 ? lines.every(isTitle) : lines.every((line) => /^#{1,2} /.test(line));
}
