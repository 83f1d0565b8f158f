import { type SourceFile, sourceFile, streamOfBytes } from '../archive/source-file.ts';
import { extensionFor, isMedia, mediaTypeOf } from '../media-types.ts';
import { baseName, decodeLink, extensionOf } from '../paths.ts';
import { decodeBase64 } from '../text/base64.ts';
import type { FollowLink } from '../text/markdown.ts';
import type { DraftAttachment } from '../types.ts';
import type { FileFinder } from './file-index.ts';

const PAGE_EXTENSIONS = new Set(['', 'md', 'markdown', 'org', 'html', 'htm']);

export const DRAFT_LINK = /attachment:draft-(\d+)/g;

export function draftLink(index: number): string {
  return `attachment:draft-${index}`;
}

/** Gathers the files of one entry. */
export class Attachments {
  readonly found: DraftAttachment[] = [];
  readonly missing: string[] = [];

  /** Returns the Markdown that shows it in the text. Only a picture has any: the rest are listed under the entry. */
  add(file: SourceFile | undefined, name: string, mediaType?: string): string {
    if (!file) {
      if (!this.missing.includes(name)) this.missing.push(name);
      return '';
    }
    const known = this.found.findIndex((attachment) => attachment.file === file);
    const index = known >= 0 ? known : this.found.length;
    const attachment = this.found[index] ?? { file, name, mediaType: mediaType || mediaTypeOf(file.path) };
    this.found[index] = attachment;
    return attachment.mediaType.startsWith('image/') ? `![](${draftLink(index)})` : '';
  }

  /** For a file inside a `data:` address. Undefined if the address is of another kind. */
  addData(address: string, ownName?: string): string | undefined {
    const [opening, mediaType] = /^data:([\w/+.-]+)(?:;[\w=.-]+)*?;base64,/.exec(address) ?? [];
    if (!opening || !mediaType) return undefined;
    const bytes = decodeBase64(address.slice(opening.length));
    const name = ownName || `picture-${this.found.length + 1}${extensionFor(mediaType)}`;
    return this.add(
      sourceFile(name, bytes.length, () => streamOfBytes(bytes)),
      name,
      mediaType,
    );
  }
}

/** For an entry whose text names its files by links from a folder. */
export class LinkedAttachments extends Attachments {
  readonly #find: (path: string) => SourceFile | undefined;

  constructor(files: FileFinder, folder: string) {
    super();
    this.#find = (path) => files.findAnywhere(folder, path);
  }

  /** Undefined if the link leads to another page or out of the export. */
  readonly follow: FollowLink = (link, isShown) => {
    if (link.startsWith('data:')) return this.addData(link);
    if (/^(?:[a-z][a-z\d+.-]+:|\/\/|#)/i.test(link)) return undefined;
    const path = link.replace(/[#?][^./]*$/, '');
    // Notion links to its databases as CSV files, which only repeat their pages.
    if (PAGE_EXTENSIONS.has(extensionOf(path)) || /[\da-f]{32}\.csv$/.test(path)) return undefined;
    const file = this.#find(path);
    if (!file && !(isMedia(path) || (isShown && path.includes('/')))) return undefined;
    return this.add(file, decodeLink(baseName(file?.path ?? path)));
  };
}
