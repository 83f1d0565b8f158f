import { listOf } from '../../base/lists.ts';
import type { SourceFile } from '../archive/source-file.ts';
import { isMedia } from '../media-types.ts';
import { baseName, decodeLink, folderOf, resolvePath, withoutExtension } from '../paths.ts';

export type FileFinder = Pick<FileIndex, 'all' | 'find' | 'findMedia' | 'findAnywhere' | 'mediaByFolder'>;

/** Finds the files that entries refer to. Letter case and the spelling of accents make no difference. */
export class FileIndex {
  readonly all: readonly SourceFile[];
  readonly #byPath = new Map<string, SourceFile>();
  readonly #byName = new Map<string, SourceFile[]>();
  readonly #mediaByStem = new Map<string, SourceFile>();
  readonly #mediaByFolder = new Map<string, SourceFile[]>();

  constructor(files: SourceFile[]) {
    this.all = files;
    // Shortest first, so that a bare name means the file nearest the top, as in Obsidian.
    for (const file of files.toSorted((a, b) => a.path.length - b.path.length)) {
      const key = keyOf(file.path);
      this.#byPath.set(key, file);
      listOf(this.#byName, baseName(key)).push(file);
      if (isMedia(key)) this.#mediaByStem.set(withoutExtension(key), file);
    }
    for (const file of files)
      if (isMedia(file.path)) listOf(this.#mediaByFolder, folderOf(file.path)).push(file);
  }

  /** Follows a link from a folder. Exports list `.jpeg` for a `.jpg`, so media may differ in extension. */
  find(folder: string, link: string): SourceFile | undefined {
    const keys = [link, decodeLink(link)].map((spelling) => keyOf(resolvePath(folder, spelling)));
    const exact = keys.map((key) => this.#byPath.get(key)).find(Boolean);
    return exact ?? (isMedia(link) ? this.findMedia(folder, withoutExtension(link)) : undefined);
  }

  findMedia(folder: string, stem: string): SourceFile | undefined {
    return this.#mediaByStem.get(keyOf(resolvePath(folder, stem)));
  }

  /** Follows a link from a folder or any above it, and failing that looks for it by name. */
  findAnywhere(folder: string, link: string): SourceFile | undefined {
    for (let from = folder; from !== ''; from = folderOf(from.slice(0, -1))) {
      const file = this.find(from, link);
      if (file) return file;
    }
    return this.#findByEnding(link) ?? this.#findByEnding(decodeLink(link));
  }

  /** Many pages have an "image.png" of their own, so a link's folders must match unless the name is unique. */
  #findByEnding(link: string): SourceFile | undefined {
    const ending = `/${keyOf(resolvePath('', link))}`;
    const named = this.#byName.get(baseName(ending)) ?? [];
    return named.length === 1 ? named[0] : named.find(({ path }) => `/${keyOf(path)}`.endsWith(ending));
  }

  /** The same index, adding to a set each link that a note follows to a picture, a recording or a PDF. */
  noting(links: Set<string>): FileFinder {
    return {
      all: this.all,
      mediaByFolder: this.mediaByFolder,
      find: (folder, link) => this.find(folder, link),
      findMedia: (folder, stem) => this.findMedia(folder, stem),
      findAnywhere: (folder, link) => {
        if (isMedia(link)) links.add(link);
        return this.findAnywhere(folder, link);
      },
    };
  }

  get mediaByFolder(): ReadonlyMap<string, SourceFile[]> {
    return this.#mediaByFolder;
  }
}

function keyOf(path: string): string {
  return path.normalize().toLowerCase();
}
