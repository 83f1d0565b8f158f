import { isWallClock } from '../../diary/when.ts';
import { baseName, decodeLink } from '../paths.ts';
import { Attachments } from '../reading/attachments.ts';
import type { ReadContext, Reader } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import type { Entry } from '../reading/draft.ts';
import { refusal } from '../refusal.ts';
import { parseYaml } from '../text/front-matter.ts';
import { markdownOrPlain } from '../text/literal.ts';
import { hashTagsOf } from '../text/markdown.ts';
import { isColourCode } from '../text/properties.ts';
import { txt2tagsToMarkdown } from '../text/txt2tags.ts';
import { type Fields, fieldsOf, isFields, textOf } from '../text/values.ts';

const MONTH = /\d{4}-\d\d(?![\d-])/;
const SPARE_COPY = /^\d{4}-\d\d\.(?:old|new|CONFLICT_BACKUP[\d.]*)\.txt$/;
const FIRST_DAY = /^\s*(?:---\s+)?\{?\d\d?:(?: \{|\n +\S)/;

/** A YAML file for each month, named for the month and keyed by the day. */
export const redNotebook: Reader = {
  format: { id: 'rednotebook', label: 'RedNotebook' },

  async recognises(document) {
    if (!document.mayBe('txt')) return false;
    const text = await document.text();
    if (text.startsWith('{}')) return MONTH.test(document.name) && text.trim() === '{}';
    return FIRST_DAY.test(text) && /(?:^ {2}|[{,] ?)text: /m.test(text);
  },

  async read(documents, context) {
    await context.eachDocument(documents, (document) => readMonth(document, context));
    const homes = new Set(documents.map(({ folder }) => folder.replace(/data\/$/, '')));
    context.claim(({ path }) => {
      const isTemplate = path.endsWith('.txt') && homes.has(path.replace(/templates\/[^/]+$/, ''));
      if (isTemplate) context.skip(path, 'It is a template.');
      return isTemplate;
    });
  },
};

async function readMonth(document: Document, context: ReadContext): Promise<void> {
  if (
    SPARE_COPY.test(document.name) &&
    context.files.find(document.folder, `${document.name.slice(0, 7)}.txt`)
  )
    return context.skip(document.path, 'It is a spare copy of a month.');
  // Versions for Python 2 mark each text with its type.
  const days = parseYaml((await document.text()).replace(/(?<=[:{,] ?|^ +)!!python\/\w+ /gm, ''), 'failsafe');
  if (!isFields(days)) throw refusal(`“${document.name}” is a RedNotebook month that is damaged or cut off.`);
  const month = MONTH.exec(document.name)?.[0];
  if (!month)
    throw refusal(`“${document.name}” is a RedNotebook month. Name it for that month, as in 2021-03.txt.`);
  await context.eachEntry(
    document,
    Object.entries(days),
    ([day, content], where) => {
      const date = `${month}-${day.padStart(2, '0')}`;
      if (!isWallClock(date)) context.warnUndated(where, date);
      const fields = isFields(content) ? content : { text: content };
      return { ...entryOf(fields, document, context), when: isWallClock(date) ? date : null, sourceId: date };
    },
    ([day]) => `day ${day}`,
  );
}

/** Beside the text, each key is a tag, and may have lines of its own under it. */
function entryOf({ text, Tags, ...categories }: Fields, document: Document, context: ReadContext): Entry {
  const filed = Object.entries(categories).flatMap(([name, lines]) =>
    Object.keys(fieldsOf(lines)).map((line) => `${name}: ${line}`),
  );
  const source = [textOf(text).trimEnd(), filed.join('\n')].filter(Boolean).join('\n\n');
  const attachments = new Attachments();
  // Files are named by where they lay on the writer's computer.
  const markdown = txt2tagsToMarkdown(source, (link) => {
    const path = link.replace(/^file:\/*/, '').replaceAll('\\', '/');
    return attachments.add(context.files.findAnywhere(document.folder, path), decodeLink(baseName(path)));
  });
  const tags = [
    ...hashTagsOf(source).filter((tag) => !isColourCode(tag)),
    ...Object.keys(categories),
    ...Object.keys(fieldsOf(Tags)),
  ];
  const content =
    source === '' ? { text: tags.join(', '), markup: 'plain' as const } : markdownOrPlain(source, markdown);
  return { ...content, attachments, tags, journal: 'RedNotebook' };
}
