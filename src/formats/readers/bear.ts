import type { SourceFile } from '../archive/source-file.ts';
import { parseDate } from '../dates/date-text.ts';
import { instantOf, isoOf, wallClockAt } from '../dates/instants.ts';
import { dateInPath } from '../dates/path-date.ts';
import { baseName, folderOf, plainName } from '../paths.ts';
import { LinkedAttachments } from '../reading/attachments.ts';
import type { ReadContext, Reader } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import { type Entry, splitHeading } from '../reading/draft.ts';
import { refusal } from '../refusal.ts';
import { htmlToText } from '../text/html-to-text.ts';
import { hashTagsOf, resolveLinks } from '../text/markdown.ts';
import { isColourCode } from '../text/properties.ts';
import { type Fields, fieldsOf, isYes, textOf } from '../text/values.ts';

const IN_BUNDLE = /\.(?:textbundle|textpack|bearnote)\/(?:text\.(?:md|markdown|txt|html)|info\.json)$/i;
const BACKUP_INDEX = /^(?:tags|backup)\.json$/;
const CLOSED_TAG = /(?<=^|\s)#([^\s#][^#\n]{0,100}?)(?<!\s)#(?![\p{L}\p{N}#])/gu;
/** Bear 1 names a file in brackets alone. */
const OLD_EMBED = /\[(?:(?:image|file):|(?=assets\/))([^[\]\n]+)\](?!\()/g;
const LAYOUT_COMMENT = /<!-- \{[^{}\n]*\} -->/g;

interface Bundle {
  text: Document;
  /** What Bear knows of the note. Empty in another app's bundle. */
  details: Fields;
  assets: SourceFile[];
}

/** A Bear backup is a ZIP of TextBundles, each a folder with a note's text, details and files. */
export const textBundles: Reader = {
  format: { id: 'bear', label: 'Bear or TextBundle' },
  recognises: ({ path }) => IN_BUNDLE.test(path),

  async read(documents, context) {
    const bundles = await bundlesOf(documents, context);
    const named = new Map(
      [...bundles.keys()].map((folder) => [folder, dateInPath(folder.slice(0, -1)).date]),
    );
    const whenOf = context.settleDates(
      documents[0]?.path.split('/')[0] ?? '',
      [...bundles].map(([folder, { details }]) =>
        details.creationDate ? null : (named.get(folder) ?? null),
      ),
    );
    await context.eachDocument(documents, async (document) => {
      const bundle = bundles.get(document.folder);
      const where = plainName(document.folder.slice(0, -1));
      if (!bundle) throw refusal(`“${where}” has no text: its bundle is incomplete.`);
      if (bundle.text !== document) return;
      if (isYes(bundle.details.trashed)) return context.skip(where, 'It is in the trash.');
      const entry = await entryOf(bundle, where, context);
      const when = entry.when ?? whenOf(named.get(document.folder) ?? parseDate(entry.title ?? ''), where);
      context.add(document, where, { ...entry, when });
    });
    const parents = new Set(documents.map(({ folder }) => folderOf(folder.slice(0, -1))));
    const assets = new Set([...bundles.values()].flatMap((bundle) => bundle.assets));
    context.claim(
      (file) =>
        assets.has(file) || (BACKUP_INDEX.test(baseName(file.path)) && parents.has(folderOf(file.path))),
    );
  },
};

async function bundlesOf(documents: Document[], context: ReadContext): Promise<Map<string, Bundle>> {
  const texts = documents.filter(({ extension }) => extension !== 'json');
  const bundles = new Map<string, Bundle>(
    texts.map((text) => [text.folder, { text, details: {}, assets: [] }]),
  );
  for (const info of documents.filter(({ extension }) => extension === 'json')) {
    const bundle = bundles.get(info.folder);
    const json = await info.json().catch(() => undefined);
    if (bundle) bundle.details = fieldsOf(fieldsOf(json)['net.shinyfrog.bear']);
    await context.pause();
  }
  for (const file of context.files.all)
    bundles.get(file.path.slice(0, file.path.lastIndexOf('/assets/') + 1))?.assets.push(file);
  return bundles;
}

async function entryOf(bundle: Bundle, name: string, context: ReadContext): Promise<Entry> {
  const { text: document, details, assets } = bundle;
  const written = await document.text();
  if (details.encryptedData || ((isYes(details.encrypted) || isYes(details.locked)) && written.trim() === ''))
    throw refusal(`“${name}” is encrypted. Remove its password in Bear, then back up again.`);
  if (!(await document.isText())) throw refusal(`“${name}” is not text: it is encrypted or damaged.`);

  const attachments = new LinkedAttachments(context.files, document.folder);
  const markdown = written
    .replace(/^# *\n/, '')
    .replace(LAYOUT_COMMENT, '')
    .replace(OLD_EMBED, (_, path: string) => `![](<assets/${baseName(path)}>)`);
  const text =
    document.extension === 'html'
      ? htmlToText(written, { embed: attachments.follow })
      : resolveLinks(markdown, attachments.follow);
  for (const file of assets) attachments.add(file, baseName(file.path));
  const created = instantOf(details.creationDate);
  return {
    ...splitHeading(text),
    attachments,
    tags: hashTagsOf(text.replace(CLOSED_TAG, '#[[$1]]')).filter((tag) => !isColourCode(tag)),
    when: wallClockAt(created),
    createdAt: isoOf(created),
    editedAt: isoOf(instantOf(details.modificationDate)),
    sourceId: textOf(details.uniqueIdentifier) || name,
    isIdUnique: Boolean(details.uniqueIdentifier),
    starred: isYes(details.pinned),
    journal: 'creationDate' in details ? 'Bear' : '',
    extra: isYes(details.archived) ? { archived: true } : {},
  };
}
