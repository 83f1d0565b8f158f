import { chunk, once } from 'es-toolkit';
import { DiaryError } from '../../../base/errors.ts';
import { streamOfBlob } from '../../../base/pieces.ts';
import { sourceFile } from '../../../formats/archive/source-file.ts';
import { LIMITS } from '../../../formats/limits.ts';
import {
  type FileKind,
  fileBehindStub,
  isWorthEntering,
  kindOfFile,
} from '../../../formats/notebook/file-kinds.ts';
import { FileIndex } from '../../../formats/reading/file-index.ts';
import type { InputFile } from '../../../formats/types.ts';
import type { Job } from '../../host/context.ts';

/** Each is a round trip to the browser, and many can be under way together. */
const LOOKS_AT_ONCE = 200;

export const NOT_ON_DEVICE = 'It is kept in the cloud, and is not on this device.';

/** A handle, or in a browser without folder access the files that its folder picker gave. */
export type FolderSource = FileSystemDirectoryHandle | InputFile[];

export interface ListedFile {
  kind: FileKind;
  file: File;
}

/** What a folder holds, with sizes and times but no content. Paths begin with the folder's name. */
export class Listing {
  readonly name: string;
  readonly files = new Map<string, ListedFile>();
  /** Files of kinds that are not read. */
  readonly others: string[] = [];
  /** The folders that have an `.obsidian`, each with its closing slash. */
  readonly vaults = new Set<string>();
  /** Why a file, or a folder (with a closing slash), is there but out of reach. Nothing in a gap counts as gone. */
  readonly gaps = new Map<string, string>();

  /** The pictures, recordings and PDFs. */
  readonly media = once(() => {
    const media = this.ofKind('loose', 'attached').sort(([a], [b]) => (a < b ? -1 : 1));
    return new FileIndex(media.map(([path, file]) => sourceFile(path, file.size, () => streamOfBlob(file))));
  });

  constructor(name: string) {
    this.name = name.normalize();
  }

  ofKind(...kinds: FileKind[]): [path: string, file: File][] {
    const found: [string, File][] = [];
    for (const [path, { kind, file }] of this.files) if (kinds.includes(kind)) found.push([path, file]);
    return found;
  }

  isInGap(path: string): boolean {
    for (let end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1)) {
      if (this.gaps.has(path.slice(0, end + 1))) return true;
    }
    return this.gaps.has(path);
  }

  /** Takes account of a name. Returns its kind if the file is wanted too. */
  meet(path: string): FileKind | null {
    const kind = kindOfFile(path);
    const vault = /^(.*\/)\.obsidian\//.exec(path)?.[1];
    if (vault) this.vaults.add(vault);
    const away = fileBehindStub(path);
    if (away && kindOfFile(away) !== 'hidden') this.gaps.set(away, NOT_ON_DEVICE);
    if (kind === 'other') this.others.push(path);
    return kind === 'other' || kind === 'hidden' ? null : kind;
  }

  add(path: string, kind: FileKind, file: File): void {
    // No picture or PDF is empty, but some cloud drives show their placeholders so.
    if (file.size === 0 && (kind === 'loose' || kind === 'attached')) this.gaps.set(path, NOT_ON_DEVICE);
    else this.files.set(path, { kind, file });
    if (this.files.size <= LIMITS.files) return;
    const limit = LIMITS.files.toLocaleString('en');
    throw new DiaryError('bad-input', `“${this.name}” holds more than the limit of ${limit} files.`);
  }
}

export function whyUnreadable(error: unknown): string {
  return `It could not be read${error instanceof Error ? `: ${error.message}` : '.'}`;
}

async function walk(
  folder: FileSystemDirectoryHandle,
  at: string,
  listing: Listing,
  job: Job,
): Promise<void> {
  const children: (FileSystemFileHandle | FileSystemDirectoryHandle)[] = [];
  for await (const child of folder.values()) children.push(child);

  async function look(child: FileSystemFileHandle | FileSystemDirectoryHandle): Promise<void> {
    const path = `${at}/${child.name.normalize()}`;
    try {
      if (child.kind === 'directory')
        return isWorthEntering(path) ? await walk(child, path, listing, job) : undefined;
      const kind = listing.meet(path);
      if (kind) listing.add(path, kind, await child.getFile());
    } catch (error) {
      if (error instanceof DiaryError) throw error;
      listing.gaps.set(child.kind === 'directory' ? `${path}/` : path, whyUnreadable(error));
    }
  }

  for (const some of chunk(children, LOOKS_AT_ONCE)) {
    job.signal.throwIfAborted();
    job.report({ label: 'Looking through the folder', done: listing.files.size, total: null });
    await Promise.all(some.map(look));
  }
}

/** Throws the browser's own error if the folder itself is out of reach. */
export async function listFolder(source: FolderSource, job: Job): Promise<Listing> {
  if (!Array.isArray(source)) {
    const listing = new Listing(source.name || 'Notes');
    await walk(source, listing.name, listing, job);
    return listing;
  }
  const [name] = source[0]?.path.split('/') ?? [];
  if (!name) throw new DiaryError('bad-input', 'That folder is empty.');
  const listing = new Listing(name);
  for (const input of source) {
    const path = input.path.normalize();
    const kind = listing.meet(path);
    if (kind) listing.add(path, kind, input.blob as File);
  }
  return listing;
}

/** Looks at one note again. False if it is new, or no longer there. */
export async function relist(
  listing: Listing,
  root: FileSystemDirectoryHandle,
  names: string[],
): Promise<boolean> {
  const listed = listing.files.get(pathIn(listing, names));
  if (listed?.kind !== 'note') return false;
  try {
    let folder = root;
    for (const name of names.slice(0, -1)) folder = await folder.getDirectoryHandle(name);
    listed.file = await (await folder.getFileHandle(names.at(-1) ?? '')).getFile();
    return true;
  } catch {
    return false;
  }
}

export function pathIn({ name }: Pick<Listing, 'name'>, names: string[]): string {
  return [name, ...names].join('/').normalize();
}
