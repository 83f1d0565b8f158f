import { stringify } from 'yaml';
import type { Searchable } from '../../diary/annexes.ts';
import type { Attachment, Memory } from '../../diary/memory.ts';
import { timeOf } from '../../diary/when.ts';
import type { ZipMember } from '../archive/zip-writer.ts';
import { extensionFor } from '../media-types.ts';
import { ATTACHMENTS_FOLDER, bodyOf, footerOf, type ListedFile } from '../own-markdown.ts';
import { toRecord } from '../own-record.ts';
import { transcriptOf } from '../own-transcript.ts';
import { extensionOf, withoutExtension } from '../paths.ts';

/** Short enough that a name in any script stays within 255 bytes, and a path within what Windows opens. */
const LONGEST_NAME_CHARS = 50;
const RESERVED_NAME = new RegExp(
  `^(?:con|prn|aux|nul|com\\d|lpt\\d|node_modules|${ATTACHMENTS_FOLDER})$`,
  'i',
);

/** The bytes of an attachment, or null if they cannot be read. */
export type OpenAttachment = (attachment: Attachment) => Promise<ReadableStream<Uint8Array> | null>;

/** A file for each memory at `JOURNAL/YEAR/DATE TITLE.md`, and each attachment at `attachments/ID/NAME`. */
export async function* markdownFiles(
  memories: Iterable<Searchable> | AsyncIterable<Searchable>,
  open: OpenAttachment,
): AsyncGenerator<ZipMember> {
  const namesUsed = new Map<string, number>();
  const filesWritten = new Set<string>();
  for await (const memory of memories) {
    yield { path: unusedPath(pathOf(memory), namesUsed), content: markdownOf(memory) };
    for (const attachment of memory.attachments) {
      const path = attachmentPath(attachment);
      const content = filesWritten.has(path) ? null : await open(attachment);
      filesWritten.add(path);
      if (content) yield { path, content, isStored: true };
    }
  }
}

function markdownOf(memory: Searchable): string {
  let text = bodyOf(memory);
  const files = memory.attachments.map((attachment): ListedFile => {
    const link = `../../${attachmentPath(attachment).split('/').map(encodePart).join('/')}`;
    const reference = `(attachment:${attachment.id})`;
    const isShown = text.includes(reference);
    text = text.replaceAll(reference, () => `(${link})`);
    return {
      name: attachment.name,
      type: attachment.mediaType,
      link,
      below: isShown ? undefined : true,
      transcript: transcriptOf(memory, attachment),
    };
  });
  // Quoted, every value stays text in any YAML reader, and on one line, none can pass for the closing fence.
  const frontMatter = stringify(
    { ...toRecord(memory), attachments: files.length > 0 ? files : undefined },
    {
      defaultStringType: 'QUOTE_DOUBLE',
      defaultKeyType: 'PLAIN',
      doubleQuotedAsJSON: true,
      aliasDuplicateObjects: false,
      blockQuote: false,
      lineWidth: 0,
    },
  );
  return `---\n${frontMatter}---\n${text}${footerOf(files)}\n`;
}

function encodePart(part: string): string {
  return encodeURIComponent(part).replaceAll('(', '%28').replaceAll(')', '%29');
}

function pathOf({ when, title, journal, kind, author }: Memory): string {
  const label = safeName(title ?? (kind === 'message' ? (author ?? '') : ''), '');
  const name = [when?.slice(0, 10), timeOf(when)?.replace(':', ''), label].filter(Boolean).join(' ');
  return `${safeName(journal, 'Diary')}/${when?.slice(0, 4) ?? 'Undated'}/${name || 'Untitled'}`;
}

/** Windows and macOS take names that differ only in case for the same. `safeName` leaves no tilde. */
function unusedPath(path: string, namesUsed: Map<string, number>): string {
  const count = (namesUsed.get(path.toLowerCase()) ?? 0) + 1;
  namesUsed.set(path.toLowerCase(), count);
  return count === 1 ? `${path}.md` : `${path} ~${count}.md`;
}

function attachmentPath({ id, name, mediaType }: Attachment): string {
  const extension = extensionOf(name) ? `.${extensionOf(name)}` : extensionFor(mediaType);
  return `${ATTACHMENTS_FOLDER}/${safeName(id, 'file')}/${safeName(withoutExtension(name), 'file')}${extension}`;
}

/** Without the signs that file systems or Obsidian's links forbid. */
function safeName(name: string, fallback: string): string {
  const plain = name.normalize().replace(/[\p{Cc}\p{Cs}\s\\/:*?"<>|#^~%[\]]+/gu, ' ');
  const safe = Array.from(plain)
    .slice(0, LONGEST_NAME_CHARS)
    .join('')
    .replace(/^[ ._]+|[ .]+$/g, '');
  return RESERVED_NAME.test(safe) ? `${safe}_` : safe || fallback;
}
