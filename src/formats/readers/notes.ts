import { parseDateField } from '../dates/date-field.ts';
import { isWholeDay, parseDate, type WrittenDate } from '../dates/date-text.ts';
import { dateInPath } from '../dates/path-date.ts';
import { plainName } from '../paths.ts';
import { Attachments } from '../reading/attachments.ts';
import type { DateResolver, ReadContext, Reader } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import { type Entry, splitHeading } from '../reading/draft.ts';
import { refusal } from '../refusal.ts';
import { readDatedLine } from '../text/date-headings.ts';
import { isTitle, type Section, splitAtDates } from '../text/dated-sections.ts';
import { splitFrontMatter } from '../text/front-matter.ts';
import { htmlToText } from '../text/html-to-text.ts';
import { hashTagsOf, resolveLinks } from '../text/markdown.ts';
import { orgToMarkdown, splitOutlineProperties } from '../text/outliner.ts';
import { type Properties, readProperties } from '../text/properties.ts';
import type { Fields } from '../text/values.ts';

const PLACEHOLDER = /\{\{(?:date|time|title)\b[^{}\n]*\}\}|<%[-_*]? ?(?:tp\.|today)/;

/** A file taken apart, before any of its dates is settled. */
interface Note {
  properties: Properties;
  body: string;
  /** From its front matter or its path. */
  date: WrittenDate | null;
  nameTitle: string;
  /** Empty unless the file is a run of dated entries. */
  sections: Section[];
}

/** Markdown files, an entry each as in Obsidian and Logseq, or many under dated headings. */
export const markdownNotes: Reader = {
  format: { id: 'markdown', label: 'Markdown' },
  recognises: ({ extension }) => /^(?:md|markdown|mdown|org)$/.test(extension),
  read: readNotes,
};

/** The same for plain text and saved web pages. These come later, since a Markdown note may have them attached. */
export const textNotes: Reader = {
  format: { id: 'text', label: 'Text' },
  async recognises(document) {
    const isOtherFormat = /^(?:rtf|pdf|zip|xml|svg|crypt\d*|gpg|age|enc)$/.test(document.extension);
    return (
      !isOtherFormat && document.mayBe('txt', 'text', 'journal', 'html', 'htm') && (await document.isText())
    );
  },
  read: readNotes,
};

async function readNotes(documents: Document[], context: ReadContext): Promise<void> {
  const notes = new Map<Document, Note | Error>();
  for (const document of documents) {
    notes.set(document, await parseNote(document).catch((error: Error) => error));
    await context.pause();
  }
  // A folder's notes are named alike, so all their dates together say whether the day comes first.
  const dates = [...notes.values()].map((note) => (note instanceof Error ? null : note.date));
  const ownDate = context.settleDates(documents[0]?.path.split('/')[0] ?? '', dates);

  await context.eachDocument(documents, async (document) => {
    const note = notes.get(document);
    if (!note || note instanceof Error) throw note;
    if (note.date === null && note.sections.length === 0 && PLACEHOLDER.test(await document.text())) {
      context.skip(document.path, 'It is a template.');
    } else if (note.sections.length > 0) {
      await addSections(document, note, context);
    } else {
      context.add(document, document.path, wholeEntry(document, note, ownDate, context));
    }
  });
}

async function parseNote(document: Document): Promise<Note> {
  if (!(await document.isText()))
    throw refusal(`“${document.name}” is not text: it is encrypted or damaged.`);
  const text = await document.text();
  if (document.isChosen && text.trim() === '') throw refusal(`“${document.name}” is empty.`);
  const matter = splitFrontMatter(asMarkdown(text, document.extension));
  const outline = splitOutlineProperties(matter.body);
  const properties = readProperties({ ...outline.fields, ...withSplitTags(matter.fields) }, ['text']);
  const named = dateInPath(document.path);
  const stated = parseDateField(properties.date, properties.time);
  const created = parseDateField(properties.created, properties.time);
  const titled = parseDate(properties.title);
  const date = stated ?? named.date ?? created ?? (titled?.day ? titled : null);

  const isDaily = (stated !== null && !document.isChosen) || (named.date !== null && named.title === '');
  const sections = isDaily ? [] : splitAtDates(outline.body, plainName(document.path));
  const isRun = isRunOfEntries(sections, date !== null, document.isChosen);
  return {
    properties,
    body: outline.body,
    date: isRun ? null : date,
    nameTitle: named.title,
    sections: isRun ? sections : [],
  };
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

function wholeEntry(document: Document, note: Note, whenOf: DateResolver, context: ReadContext): Entry {
  const { properties, date } = note;
  const heading = properties.title ? { title: null, text: note.body } : splitHeading(note.body);
  const written = properties.title || heading.title || '';
  const dated = readDatedLine(`# ${written}`);
  // A daily note's heading often only repeats its date.
  const title = date && dated?.date.day ? dated.words : written;
  const body = entryOf(document, heading.text, note, context);
  const hasWords = /[^\s-]/.test(body.text ?? '');
  return {
    ...body,
    title: title || (hasWords ? note.nameTitle : ''),
    when: whenOf(date, document.path, date?.written ?? properties.date),
    sourceId: `${document.name}#${date?.written ?? ''}`,
    extra: date === null && properties.date ? { ...body.extra, date: properties.date } : body.extra,
  };
}

async function addSections(document: Document, note: Note, context: ReadContext): Promise<void> {
  const whenOf = context.settleDates(
    document.name,
    note.sections.map(({ date }) => date),
  );
  const isOneEntry = note.sections.length === 2;
  const preamble = note.sections[0]?.text.trim() ?? '';
  const documentTitle = isOnlyTitle(preamble) ? preamble.replace(/^#+ |\n[=-]+$/gm, '') : null;

  await context.eachEntry(
    document,
    note.sections,
    ({ date, title, text, isYearInferred }, where, sequence) => {
      if (!date && documentTitle !== null) {
        return documentTitle && !isOneEntry ? `“${documentTitle}” is the document’s title.` : null;
      }
      if (date?.day === null && text.trim() === '') return null;
      const when = whenOf(date, where);
      if (isYearInferred && when)
        context.warn(where, `“${date?.written}” has no year, and was read as ${when.slice(0, 10)}.`);
      const unreadDate = when === null ? date?.written : null;
      const ownTitle = title || (isOneEntry ? note.properties.title || documentTitle : null);
      return {
        ...entryOf(document, text, note, context),
        title: [unreadDate, ownTitle].filter(Boolean).join(' '),
        when,
        sequence,
      };
    },
    ({ line }) => `line ${line}`,
  );
}

function entryOf(document: Document, markdown: string, { properties }: Note, context: ReadContext): Entry {
  const attachments = new Attachments();
  const text = resolveLinks(markdown, (link, isShown) =>
    attachments.follow(context.files, document.folder, link, isShown),
  );
  return {
    ...properties.details,
    text,
    attachments,
    tags: [...properties.details.tags, ...hashTagsOf(markdown)],
  };
}
