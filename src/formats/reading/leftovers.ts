import { hasSignature, headOf } from '../archive/source-file.ts';
import { isMedia } from '../media-types.ts';
import { refusal } from '../refusal.ts';
import type { ReadContext } from './context.ts';
import type { Document } from './document.ts';

const AS_CSV = 'is a spreadsheet. Save it as CSV, then import that.';
const AS_TEXT = 'is a word processor’s file. Save it as .docx or as plain text, then import that.';

const ADVICE_BY_EXTENSION: [RegExp, string][] = [
  [/^(?:xlsx?|xlsm|ods|numbers)$/, AS_CSV],
  [/^(?:doc|pages|rtf)$/, AS_TEXT],
  [/^pdf$/, 'is a PDF, which cannot be read as entries. Export the diary as JSON, Markdown or text instead.'],
  [/^(?:crypt\d*|gpg|age|enc|aes)$/, 'is encrypted. Import a decrypted export instead.'],
  [
    /^(?:zip|tgz|gz|tar)$/,
    'is a ZIP or other archive among other files, or a damaged one. Import it by itself.',
  ],
  [/^(?:7z|rar)$/, 'is an archive of a kind that cannot be opened here. Unpack it, then import the folder.'],
];

/** Lists the files that no reader took, each with its reason. */
export async function explainLeftovers(documents: Document[], context: ReadContext): Promise<void> {
  for (const document of documents) {
    if (isMedia(document.path) && !(document.isChosen && document.extension === 'pdf')) {
      context.skip(document.path, 'No entry refers to this file.');
      continue;
    }
    const advice = await adviceFor(document).catch(() => 'could not be read.');
    context.fail(document, refusal(`“${document.name}” ${advice}`));
  }
}

async function adviceFor(document: Document): Promise<string> {
  if (document.file.size === 0) return 'is empty.';
  if (document.isChosen && document.extension === 'zip') {
    return 'is not a ZIP inside: it is damaged or incomplete. Fetch it again.';
  }
  const advice = ADVICE_BY_EXTENSION.find(([extensions]) => extensions.test(document.extension))?.[1];
  if (advice) return advice;
  if (document.isChosen && hasSignature(await headOf(document.file.stream(), 16), 'SQLite format')) {
    return 'is an SQLite database, such as a Diarium backup. Export the diary as JSON instead.';
  }
  if (/^(?:txt|journal|json|csv|md)$/.test(document.extension) && !(await document.isText())) {
    return 'is not text: it is encrypted or damaged. Import a decrypted export instead.';
  }
  return 'is not in a format that Whenabouts reads.';
}
