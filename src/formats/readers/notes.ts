import { wallClockOf } from '../dates/order.ts';
import { plainName } from '../paths.ts';
import { LinkedAttachments } from '../reading/attachments.ts';
import type { DateResolver, ReadContext, Reader } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import { type Entry, splitHeading } from '../reading/draft.ts';
import { readDatedLine } from '../text/date-headings.ts';
import { withoutEscapes } from '../text/escapes.ts';
import { roleOfName } from '../text/field-names.ts';
import { hashTagsOf, resolveLinks, withoutCode } from '../text/markdown.ts';
import { APP_PROPERTY, propertiesList } from '../text/note-syntax.ts';
import { isColourCode, unlinked } from '../text/properties.ts';
import { structureOf } from '../text/structure.ts';
import { namesOf } from '../text/values.ts';
import { isOnlyTitle, type Note, parseNote } from './note-parts.ts';

const PLACEHOLDER = /\{\{(?:date|time|title)\b[^{}\n]*\}\}|<%[-_*]? ?(?:tp\.|today)/;
const NAMED_AS_EXPORT = /export|backup|copy/i;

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
    notes.set(document, await parseNote(document, context).catch((error: Error) => error));
    await context.pause();
  }
  // A folder's notes are named alike, so all their dates together say whether the day comes first.
  const dates = [...notes.values()].map((note) =>
    note instanceof Error || !isDateUsed(note) ? null : note.date,
  );
  const ownDate = context.settleDates(documents[0]?.path.split('/')[0] ?? '', dates);

  await context.eachDocument(documents, async (document) => {
    const note = notes.get(document);
    if (!note || note instanceof Error) throw note;
    if (note.date === null && note.sections.length === 0 && isTemplate(await document.text(), context)) {
      return context.skip(document.path, 'It is a template.');
    }
    const structure = structureOf(note.body, {
      isSplit: note.sections.length > 0,
      isDated: note.date !== null,
    });
    if (structure) context.warn(document.path, structure);
    if (note.sections.length > 0) return addSections(document, note, ownDate, context);
    if (note.overruled) {
      context.warn(
        document.path,
        `It is dated by its property “${note.date?.written}”, although its name says “${note.overruled.written}”.`,
      );
    }
    context.add(document, document.path, wholeEntry(document, note, ownDate, context));
  });
}

/** A note that explains placeholders has them as code. In Logseq a template is one block of a page that may have many. */
function isTemplate(text: string, { options }: ReadContext): boolean {
  if (options.isLinked && /^\s*template::/m.test(text)) return false;
  return PLACEHOLDER.test(text) && PLACEHOLDER.test(withoutCode(text));
}

/** In a run of dated entries, the file's own date serves only for prose above the first. */
function isDateUsed({ date, sections, nameTitle }: Note): boolean {
  const [opening, ...dated] = sections;
  if (!opening || !date) return !opening;
  if (isOnlyTitle(opening.text.trim()) || NAMED_AS_EXPORT.test(nameTitle)) return false;
  // A date later than every entry is that of the export.
  const own = wallClockOf(date)?.slice(0, 10) ?? '';
  return dated.some((section) => section.date && (wallClockOf(section.date) ?? '') >= own);
}

function titleOf(markdown: string, { isPlain }: Note): string {
  return isPlain ? markdown : withoutEscapes(markdown);
}

/** For a note that has no other words. */
function propertiesText({ properties }: Note): string {
  return Object.entries(properties.details.extra)
    .filter(([name]) => !APP_PROPERTY.test(name) && name.toLowerCase() !== 'type')
    .filter(([name]) => !/^(?:created|edited)$/.test(roleOfName(name) ?? ''))
    .map(([name, value]) => [name, unlinked(namesOf([value].flat()).join(', '))])
    .flatMap(([name, words]) => (words ? `${name}: ${words}` : []))
    .join('\n');
}

function wholeEntry(document: Document, note: Note, whenOf: DateResolver, context: ReadContext): Entry {
  const { properties, date } = note;
  // In plain text, “# of guests?” is no heading.
  const isHeadless = properties.title !== '' || (note.isPlain && /^\s*# +\p{Ll}/u.test(note.body));
  const heading = isHeadless ? { title: null, text: note.body } : splitHeading(note.body);
  const written = properties.title || titleOf(heading.title ?? '', note);
  const dated = readDatedLine(`# ${written}`);
  // A daily note's heading often only repeats its date.
  const title = date && dated?.date.day ? dated.words : written;
  const { isLinked } = context.options;
  const parts = isLinked ? [heading.text.trim(), propertiesList(note.frontMatter)] : [heading.text];
  const body = entryOf(document, parts.filter(Boolean).join('\n\n---\n\n'), note, context);
  const hasWords = /[^\s-]/.test(body.text ?? '');
  const { tags, people, place, extra } = properties.details;
  const hasProperties = Boolean(
    properties.date ||
      place ||
      [...tags, ...people, ...Object.keys(isLinked ? note.frontMatter : extra)].length,
  );
  const listed = hasWords || isLinked ? '' : propertiesText(note);
  const nameTitle = note.nameTitle || (isLinked && !hasWords ? plainName(document.path) : '');
  return {
    ...body,
    ...(listed && { text: listed, markup: 'plain' }),
    title: title || (hasWords || hasProperties ? nameTitle : ''),
    when: whenOf(date, document.path, date?.written ?? properties.date),
    // A diary may hold a month's note as undated, and must know it again.
    sourceId: `${document.name}#${date && (date.day !== null || properties.date) ? date.written : ''}`,
    extra: date === null && properties.date ? { ...body.extra, date: properties.date } : body.extra,
  };
}

async function addSections(
  document: Document,
  note: Note,
  ownDate: DateResolver,
  context: ReadContext,
): Promise<void> {
  const whenOf = context.settleDatesOf(document.name, note.sections);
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
      const isOpening = !date && isDateUsed(note);
      const when = isOpening ? ownDate(note.date, where) : whenOf(date, where);
      if (isYearInferred && when)
        context.warn(where, `“${date?.written}” has no year, and was read as ${when.slice(0, 10)}.`);
      const unreadDate = when === null ? date?.written : null;
      const ownTitle =
        titleOf(title, note) ||
        (isOpening && note.nameTitle) ||
        (isOneEntry ? note.properties.title || documentTitle : null);
      return {
        ...entryOf(document, text, note, context),
        title: [unreadDate, ownTitle].filter(Boolean).join(' '),
        when,
        sequence,
        ...(isOpening && { sourceId: `${plainName(document.path)}#undated` }),
      };
    },
    ({ line }) => `line ${line}`,
  );
}

function entryOf(
  document: Document,
  markdown: string,
  { properties, isPlain }: Note,
  context: ReadContext,
): Entry {
  const attachments = new LinkedAttachments(context.files, document.folder);
  const text = isPlain
    ? markdown
    : resolveLinks(markdown, attachments.follow, { keepsPages: context.options.isLinked });
  return {
    ...properties.details,
    text,
    ...(isPlain && { markup: 'plain' }),
    attachments,
    tags: [...properties.details.tags, ...hashTagsOf(markdown).filter((tag) => !isColourCode(tag))],
  };
}
