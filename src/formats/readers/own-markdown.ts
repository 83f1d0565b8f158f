import { ATTACHMENTS_FOLDER, footerOf, fromPlainBody, type ListedFile } from '../own-markdown.ts';
import { fromRecord, isOwnRecord } from '../own-record.ts';
import { fromListedTranscript } from '../own-transcript.ts';
import { draftLink, LinkedAttachments } from '../reading/attachments.ts';
import { perDocument, type Reader } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import { parseYaml } from '../text/front-matter.ts';
import { resolveLinks } from '../text/markdown.ts';
import { type Fields, fieldsOf, listOf, textOf } from '../text/values.ts';

const ATTACHED = new RegExp(`/${ATTACHMENTS_FOLDER}/[^/]+/[^/]+$`);

/** This app's own Markdown export, read back letter for letter. */
export const ownMarkdown: Reader = {
  format: { id: 'whenabouts-markdown', label: 'Whenabouts Markdown export' },

  async recognises(document) {
    if (document.extension !== 'md' || ATTACHED.test(document.path)) return false;
    return (await document.text()).includes('\nwhenabouts: ') && isOwnRecord((await split(document)).fields);
  },

  read: perDocument(async (document, context) => {
    const { fields, body } = await split(document);
    const files = listOf(fields.attachments).map(listedFile);
    const footer = footerOf(files);
    let text = footer && body.endsWith(footer) ? body.slice(0, -footer.length) : body;

    const attachments = new LinkedAttachments(context.files, document.folder);
    for (const { name, type, link, transcript } of files) {
      const file = context.files.find(document.folder, link);
      if (file) text = text.replaceAll(`(${link})`, `(${draftLink(attachments.found.length)})`);
      attachments.add(file, name, type);
      const added = attachments.found.find((each) => each.file === file);
      if (added && transcript) added.transcript = fromListedTranscript(transcript);
    }
    // A photo added in another editor is linked but not listed.
    resolveLinks(text, (link, isShown) => (isShown ? attachments.follow(link, true) : undefined));
    const written = fields.markup === 'plain' ? fromPlainBody(text) : { text };
    context.add(document, document.path, { ...fromRecord(fields), ...written, attachments });
  }),
};

async function split(document: Document): Promise<{ fields: Fields; body: string }> {
  // Carriage returns are the entry's own, unless an editor has put them in the fence as well.
  const raw = await document.rawText();
  const text = raw.startsWith('---\n') ? raw : await document.text();
  const end = text.indexOf('\n---\n');
  if (!text.startsWith('---\n') || end < 0) return { fields: {}, body: text };
  const fields = fieldsOf(parseYaml(text.slice('---\n'.length, end + 1), 'core'));
  return { fields, body: text.slice(end + '\n---\n'.length).replace(/\n$/, '') };
}

function listedFile(value: unknown): ListedFile {
  const { name, type, link, below, transcript } = fieldsOf(value);
  return {
    name: textOf(name),
    type: textOf(type),
    link: textOf(link),
    below: below === true || undefined,
    transcript,
  };
}
