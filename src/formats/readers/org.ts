import type { WrittenDate } from '../dates/date-text.ts';
import { dateInPath } from '../dates/path-date.ts';
import { LinkedAttachments } from '../reading/attachments.ts';
import { perDocument, type ReadContext, type Reader } from '../reading/context.ts';
import { BARE_ORG_NAME, type Document } from '../reading/document.ts';
import type { Entry } from '../reading/draft.ts';
import { markdownOrPlain } from '../text/literal.ts';
import { orgBodyToMarkdown, withoutOrgLinks } from '../text/org-markup.ts';
import { parseOrg } from '../text/org-outline.ts';
import { readProperties } from '../text/properties.ts';
import { unmapped } from '../text/values.ts';
import { isSameDay } from './org-dates.ts';
import { entriesOfFile, type Found } from './org-entries.ts';

/** Logseq uses headings as bullets, and is read with its Markdown pages. */
const LOGSEQ_PAGE = /\d{4}_\d\d_\d\d\.org$|\/pages\/[^/]+\.org$/;
const OPENS_AS_ORG = /^(?:#\+\w+:.*\n+){0,20}\* .*\n+(?: *:PROPERTIES:\n|\*\* \d\d?:\d\d)/;
const CIPHERTEXT = /^[ \t]*-----BEGIN PGP MESSAGE-----[^-]*(?:-----END PGP MESSAGE-----)?/m;
const BOOKKEEPING = 'id title filetags startup options tags todo seq_todo custom_id'.split(' ');

/** Org files: datetrees, org-journal's and org-roam's days, and headings dated by a stamp or a property. */
export const org: Reader = {
  format: { id: 'org', label: 'Org' },

  async recognises(document) {
    if (document.extension === 'org') return !LOGSEQ_PAGE.test(document.path);
    // org-journal's files have no extension unless the user gives them one.
    if (BARE_ORG_NAME.test(document.name)) return /^\* /m.test(await document.text());
    return document.mayBe('txt') && document.extension !== 'md' && OPENS_AS_ORG.test(await document.text());
  },

  read: perDocument(read),
};

async function read(document: Document, context: ReadContext): Promise<void> {
  const text = await document.prose();
  const named = dateInPath(document.path);
  const found = entriesOfFile(parseOrg(text), named).map((one) => ({
    ...one,
    date: settledByName(one.date, named.date),
  }));
  const whenOf = context.settleDatesOf(document.name, found);
  await context.eachEntry(
    document,
    found,
    (one, where, sequence) => {
      const source = one.body.join('\n');
      if (CIPHERTEXT.test(source)) {
        if (!/\S/.test(source.replace(CIPHERTEXT, '')))
          return `“${one.title}” is encrypted. Decrypt it in Emacs first.`;
        context.warn(where, 'An encrypted passage is left out.');
      }
      return {
        ...entryOf(one, source.replace(CIPHERTEXT, ''), document, context),
        when: whenOf(one.date, where),
        sequence,
      };
    },
    ({ node }) => `line ${node.line}`,
  );
}

/** A file named 20210304 says how to read the 03/04/21 in its heading. */
function settledByName(date: WrittenDate | null, named: WrittenDate | null): WrittenDate | null {
  if (!date?.isOrderOpen || !named || named.isOrderOpen) return date;
  const isNamed = isSameDay(date, named) || isSameDay({ ...date, day: date.month, month: date.day }, named);
  return isNamed ? { ...named, time: date.time } : date;
}

function entryOf(
  { node, title, tags, outline }: Found,
  source: string,
  document: Document,
  context: ReadContext,
): Entry {
  const attachments = new LinkedAttachments(context.files, document.folder);
  const id = node.properties.id ?? '';
  const markdown = orgBodyToMarkdown(source, (link, isShown) => {
    // Org keeps a heading's attachments in a folder that is named by its id.
    const kept = `data/${id.slice(0, 2)}/${id.slice(2)}/${link}`;
    return attachments.follow(context.files.find(document.folder, kept) ? kept : link, isShown);
  });
  const { details } = readProperties(unmapped(node.properties, BOOKKEEPING), [
    'text',
    'title',
    'date',
    'time',
  ]);
  return {
    ...details,
    ...markdownOrPlain(source, markdown),
    title: withoutOrgLinks(title),
    tags: [...tags.filter((tag) => tag !== 'ATTACH'), ...details.tags],
    attachments,
    sourceId: id,
    isIdUnique: true,
    extra: { ...details.extra, ...unmapped({ under: outline.join(' / '), planning: node.planning.trim() }) },
  };
}
