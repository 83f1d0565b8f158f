import { parseDateField } from '../dates/date-field.ts';
import { isWholeDay, maybeSameDay, parseDate, type WrittenDate } from '../dates/date-text.ts';
import { folderOf } from '../paths.ts';
import { Attachments, LinkedAttachments } from '../reading/attachments.ts';
import type { ReadContext, Reader } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import { type Entry, splitHeading } from '../reading/draft.ts';
import { roleOfName } from '../text/field-names.ts';
import { type HtmlElement, hasClass, parseHtml, select, wordsOf } from '../text/html.ts';
import { htmlToText } from '../text/html-to-text.ts';
import { resolveLinks } from '../text/markdown.ts';
import { readProperties } from '../text/properties.ts';

const PAGE = / ([\da-f]{32})\.(?:md|html)$/;
const DATABASE = /^(.*) [\da-f]{32}(_all)?\.csv$/;
const PROPERTY = /^([^:\n#>*[!-][^:\n]{0,50}): (.*)$/;
/** A property with this many words is something written, and belongs in the text where it can be found. */
const PROSE_WORDS = 4;

interface Page {
  title: string;
  text: string;
  properties: [name: string, value: string][];
  attachments: Attachments;
}

export const notion: Reader = {
  format: { id: 'notion', label: 'Notion' },
  recognises: ({ name }) => PAGE.test(name),

  async read(documents, context) {
    const databases = claimRepeats(documents, context);
    const pages = new Map<Document, (Page & { date: WrittenDate | null }) | Error>();
    for (const document of documents) {
      const page = await readPage(document, databases.has(withoutId(document.folder)), context).catch(
        (error: Error) => error,
      );
      pages.set(document, page instanceof Error ? page : { ...page, date: dateOf(page) });
      await context.pause();
    }
    const whenOf = context.settleDates(
      'Notion',
      [...pages.values()].map((page) => (page instanceof Error ? null : page.date)),
    );
    await context.eachDocument(documents, (document) => {
      const page = pages.get(document);
      if (!page || page instanceof Error) throw page;
      const written =
        page.date?.written ?? page.properties.find(([name]) => roleOfName(name) === 'date')?.[1];
      const stated = dateInProperties(page);
      const entry = entryOf(page);
      if (stated && page.date && !maybeSameDay(stated, page.date)) {
        context.warn(
          document.path,
          `It is dated by its title, although a property says “${stated.written}”.`,
        );
        entry.extra = { date: stated.written, ...entry.extra };
      }
      const sourceId = PAGE.exec(document.name)?.[1];
      context.add(document, document.path, {
        ...entry,
        when: whenOf(page.date, document.path, written),
        sourceId,
        isIdUnique: true,
      });
    });
  },
};

function withoutId(folder: string): string {
  return folder.replace(/ [\da-f]{32}\/$/, '/');
}

/** A database comes as two CSV files besides its pages. Returns the folders that hold such pages. */
function claimRepeats(pages: Document[], context: ReadContext): Set<string> {
  const pageFolders = new Set(pages.map(({ folder }) => withoutId(folder)));
  const databases = new Set<string>();
  context.claim(({ path }) => {
    const [, name, isAll] = DATABASE.exec(path) ?? [];
    if (name === undefined) return path.endsWith('/index.html') && pageFolders.has(withoutId(folderOf(path)));
    databases.add(`${name}/`);
    // A large export comes in parts, and a database's pages may lie in another than its CSV.
    const ending = `${name.slice(name.lastIndexOf('/'))}/`;
    const hasPages = [...pageFolders].some((folder) => folder.endsWith(ending));
    return hasPages || (!isAll && context.files.find('', path.replace(/\.csv$/, '_all.csv')) !== undefined);
  });
  return databases;
}

async function readPage(document: Document, isRow: boolean, context: ReadContext): Promise<Page> {
  const attachments = new LinkedAttachments(context.files, document.folder);
  const content = await document.text();
  if (document.extension === 'html') {
    const nodes = parseHtml(content);
    const properties = select(nodes, '.property-row').map(htmlProperty);
    const text = htmlToText(select(nodes, '.page-body'), {
      embed: attachments.follow,
      replace: replaceWidget,
    });
    return { title: wordsOf(select(nodes, '.page-title')[0]), text, properties, attachments };
  }
  const { title, text } = splitHeading(content);
  const [block = ''] = text.trimStart().split('\n\n', 1);
  const matches = block
    .trimEnd()
    .split('\n')
    .map((line) => PROPERTY.exec(line));
  const properties = matches.flatMap((match): Page['properties'] =>
    match ? [[match[1] ?? '', match[2]?.trim() ?? '']] : [],
  );
  // An ordinary page may well begin "Note: …".
  const hasProperties =
    matches[0] &&
    (isRow || properties.some(([name, value]) => roleOfName(name) === 'tags' || parseDate(value)));
  if (!hasProperties)
    return { title: title ?? '', text: resolveLinks(text, attachments.follow), properties: [], attachments };

  for (const [, value] of properties)
    for (const link of value.split(', ')) if (link.includes('/')) attachments.follow(link, false);
  const spilled = block.split('\n').filter((line) => !PROPERTY.test(line));
  const body = [...spilled, text.trimStart().slice(block.length)].join('\n');
  return { title: title ?? '', text: resolveLinks(body, attachments.follow), properties, attachments };
}

function htmlProperty(row: HtmlElement): [string, string] {
  const choices = select([row], '.selected-value').map(wordsOf);
  return [
    wordsOf(select([row], 'th')[0]),
    choices.length > 0 ? choices.join(', ') : wordsOf(select([row], 'td')[0]),
  ];
}

function replaceWidget(element: HtmlElement): string | undefined {
  if (hasClass(element, 'checkbox')) return hasClass(element, 'checkbox-on') ? '[x] ' : '[ ] ';
  return hasClass(element, 'table_of_contents') ? '' : undefined;
}

/** A title that is a date says which day the page is about. A property of that day may add the time. */
function dateOf(page: Page): WrittenDate | null {
  const titled = parseDate(page.title);
  if (!titled || !isWholeDay(titled)) return dateInProperties(page, ['created']);
  const stated = dateInProperties(page);
  return stated && maybeSameDay(stated, titled) ? stated : titled;
}

/** The user names the properties: one called a date, then any that holds one, then when it was made. */
function dateInProperties({ properties }: Page, lastResort: string[] = []): WrittenDate | null {
  const valuesOf = (role: string | null): string[] =>
    properties.filter(([name]) => roleOfName(name) === role).map(([, value]) => value);
  const time = valuesOf('time')[0];
  const stated = valuesOf('date').map((value) => parseDateField(value, time));
  const others = ['day', null, ...lastResort].flatMap(valuesOf).map(parseDate);
  return stated.find(Boolean) ?? others.find((date) => date && isWholeDay(date)) ?? null;
}

function entryOf({ title, text, properties, attachments }: Page): Entry {
  const isProse = ([name, value]: [string, string]): boolean => {
    const role = roleOfName(name);
    return (
      role === 'text' ||
      (role === null && value.split(' ').length >= PROSE_WORDS && !parseDate(value) && !value.includes('%20'))
    );
  };
  // A relation is written as its page's title and then the path to that page.
  const plain = properties.map(([name, value]): [string, string] => [
    name,
    value.replace(/ \((?:https:|[^()\s]*%20)[^()\s]*\)/g, ''),
  ]);
  const { details } = readProperties(Object.fromEntries(plain.filter((property) => !isProse(property))), [
    'title',
  ]);
  const prose = plain.filter(isProse).map(([name, value]) => `${name}: ${value}`);
  return {
    ...details,
    title,
    text: [...prose, text.trim()].join('\n\n'),
    attachments,
    journal: details.journal || 'Notion',
  };
}
