import { parseDate } from '../dates/date-text.ts';
import { plainName } from '../paths.ts';
import { LinkedAttachments } from '../reading/attachments.ts';
import { perDocument, type Reader } from '../reading/context.ts';
import { resolveLinks } from '../text/markdown.ts';
import { readProperties } from '../text/properties.ts';
import { tidyEscapes, titleAndText } from './day-one-escapes.ts';

const DATE_LABEL = String.raw`(?:Date|Datum|Fecha|Data|Dato|Дата|日付|日期|날짜) ?[:：]`;
const ENTRY_START = new RegExp(String.raw`^(?:[\t ]{1,8}${DATE_LABEL}[\t ]|${DATE_LABEL}\t)`, 'im');
const DETAIL_LINE = /^(?:[\t ]{1,8}(\p{L}[\p{L} ]{0,20}?) ?[:：][\t ]|(\p{L}+):\t)\s*(.*)$/u;

export const dayOneText: Reader = {
  format: { id: 'day-one-text', label: 'Day One (text)' },

  async recognises(document) {
    if (!document.mayBe('txt', 'md')) return false;
    const head = await document.head();
    const start = head.search(ENTRY_START);
    const isTable = /^.*\t.*\t.*\t|:\t\p{L}+\s*$/u.test(head.slice(start).split(/[\r\n]/, 1)[0] ?? '');
    return start >= 0 && !isTable && head.slice(0, start).trim() === '';
  },

  read: perDocument(async (document, context) => {
    const blocks = (await document.text()).split(ENTRY_START).slice(1).map(splitBlock);
    const whenOf = context.settleDatesOf(document.name, blocks);
    await context.eachEntry(document, blocks, ({ written, date, fields, body }, where) => {
      const attachments = new LinkedAttachments(context.files, document.folder);
      const text = resolveLinks(tidyEscapes(body), (link, isShown) =>
        link.startsWith('dayone-moment:')
          ? attachments.add(undefined, link)
          : attachments.follow(link, isShown),
      );
      const { details } = readProperties(fields, ['text', 'title']);
      return {
        ...details,
        ...titleAndText(text),
        attachments,
        when: whenOf(date, where, written),
        journal: plainName(document.path),
      };
    });
  }),
};

interface Block {
  written: string;
  date: ReturnType<typeof parseDate>;
  fields: Record<string, string>;
  body: string;
}

function splitBlock(block: string): Block {
  const [written = '', ...lines] = block.split('\n');
  const firstProse = lines.findIndex((line) => !DETAIL_LINE.test(line));
  const details = lines
    .splice(0, firstProse < 0 ? lines.length : firstProse)
    .map((line) => DETAIL_LINE.exec(line) ?? []);
  const fields = Object.fromEntries(
    details.map(([, indented, flush, value = '']) => [indented ?? flush ?? '', value.trim()]),
  );
  return { written, date: parseDate(written), fields, body: lines.join('\n') };
}
