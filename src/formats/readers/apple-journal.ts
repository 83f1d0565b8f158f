import { isWholeDay, parseDate, type WrittenDate } from '../dates/date-text.ts';
import { dateInPath } from '../dates/path-date.ts';
import { folderOf } from '../paths.ts';
import { LinkedAttachments } from '../reading/attachments.ts';
import type { ReadContext, Reader } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import type { Entry } from '../reading/draft.ts';
import { withoutEscapes } from '../text/escapes.ts';
import { type HtmlElement, type HtmlNode, hasClass, parseHtml, select, wordsOf } from '../text/html.ts';
import { htmlToBody, htmlToText } from '../text/html-to-text.ts';
import { fieldsOf, parseJson, placeOf, recordsOf, textOf } from '../text/values.ts';

const NOT_BODY = ['pageHeader', 'assetGrid', 'title'];
const MAP = /Map|location/i;
/** The pictures of these are the entry's own. Those of maps, contacts and moods are the app's. */
const OWN_MEDIA = /photo|video|audio|drawing|image/i;

export const appleJournal: Reader = {
  format: { id: 'apple-journal', label: 'Apple Journal' },
  recognises: async (document) =>
    document.mayBe('html', 'htm') && /class=["']?page(?:Header|Container)\b/.test(await document.text()),

  async read(documents, context) {
    const dates = new Map<Document, WrittenDate | null>();
    for (const document of documents) dates.set(document, await dateOf(document));
    const whenOf = context.settleDates('Apple Journal', [...dates.values()]);
    await context.eachDocument(documents, async (document) => {
      const entry = await entryOf(parseHtml(await document.text()), document, context);
      context.add(document, document.path, {
        ...entry,
        when: whenOf(dates.get(document) ?? null, document.path, await headerOf(document)),
      });
    });
    const roots = new Set(documents.map(({ folder }) => folderOf(folder.slice(0, -1))));
    context.claim(
      ({ path }) =>
        /\/index\.html$|\/Resources\/[^/]+$/.test(path) &&
        roots.has(folderOf(path).replace(/Resources\/$/, '')),
    );
  },
};

async function headerOf(document: Document): Promise<string> {
  const [, header = ''] = /class=["']?pageHeader\b[^<>]*>([^<]*)/.exec(await document.text()) ?? [];
  return wordsOf(parseHtml(header));
}

/** The file's name can be a day late, so it serves only when the header cannot be read. */
async function dateOf(document: Document): Promise<WrittenDate | null> {
  const header = await headerOf(document);
  // The weekday may be in a language that is not known, while the rest can still be read.
  const date = parseDate(header) ?? parseDate(header.replace(/^\D+?[, ]+/, ''));
  return date && isWholeDay(date) ? date : dateInPath(document.name).date;
}

async function entryOf(page: HtmlNode[], document: Document, context: ReadContext): Promise<Entry> {
  const attachments = new LinkedAttachments(context.files, document.folder);
  // The markup is invalid, and the body's paragraphs can end up outside the element meant for them.
  const body = htmlToBody(page, {
    embed: attachments.follow,
    replace: (element) => (NOT_BODY.some((name) => hasClass(element, name)) ? '' : undefined),
  });

  const items = select(page, '.gridItem');
  const ofKind = (kind: RegExp): HtmlElement[] => items.filter((item) => kind.test(kindOf(item)));
  for (const tag of ['img', 'video', 'audio', 'source']) {
    for (const { attribs } of select(ofKind(OWN_MEDIA), tag))
      if (attribs.src) attachments.follow(attribs.src, true);
  }
  const places = ofKind(MAP).map((item) => wordsOf(select([item], '.gridItemOverlayFooter')[0] ?? item));
  const people = ofKind(/contact/).map(wordsOf);
  const others = items.filter(
    (item) => !MAP.test(kindOf(item)) && kindOf(item) !== 'contact' && wordsOf(item) !== '',
  );
  const notes = others.map((item) => [
    kindOf(item),
    withoutEscapes(htmlToText([item])).replace(/\n+/g, ', '),
  ]);
  const sidecar = await firstLocated(items, document, context);
  const place = placeOf(places.find(Boolean) ?? sidecar.placeName, sidecar.latitude, sidecar.longitude);
  const title = wordsOf(select(page, '.title')[0]);

  return {
    title,
    // An entry can be nothing but a walk, a song or a place.
    ...(body.text || title || attachments.found.length > 0
      ? body
      : { text: [...notes.map(([, words]) => words), ...places].join('\n'), markup: 'plain' }),
    place,
    people,
    attachments,
    journal: 'Apple Journal',
    extra: {
      ...(notes.length > 0 && { assets: notes.map((note) => note.join(': ')) }),
      ...(places.length > 1 && { places }),
    },
  };
}

function kindOf(item: HtmlElement): string {
  return /assetType_(\w+)/.exec(item.attribs.class ?? '')?.[1] ?? '';
}

/** The first of the assets' JSON files that names a place. */
async function firstLocated(
  items: HtmlElement[],
  document: Document,
  context: ReadContext,
): Promise<Record<string, unknown>> {
  for (const item of items) {
    const file = context.files.find(document.folder, `../Resources/${item.attribs.id}.json`);
    const sidecar = fieldsOf(
      file && file.size < 2 ** 20 ? parseJson(await new Response(file.stream()).text()) : null,
    );
    const located = [sidecar, ...recordsOf(sidecar.visits)].find(({ placeName }) => textOf(placeName));
    if (located) return located;
  }
  return {};
}
