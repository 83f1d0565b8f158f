import type { SourceFile } from '../archive/source-file.ts';
import { isMedia } from '../media-types.ts';
import { baseName, decodeLink, folderOf, resolvePath, withoutExtension } from '../paths.ts';

/** Finds the files that entries refer to. Letter case and the spelling of accents make no difference. */
export class FileIndex {
  readonly all: readonly SourceFile[];
  readonly #byPath = new Map<string, SourceFile>();
  readonly #byName = new Map<string, SourceFile>();
  readonly #mediaByStem = new Map<string, SourceFile>();
  readonly #mediaByFolder = new Map<string, SourceFile[]>();

  constructor(files: SourceFile[]) {
    this.all = files;
    // The shortest is set last, so that a bare name means the file nearest the top, as in Obsidian.
    for (const file of files.toSorted((a, b) => b.path.length - a.path.length)) {
      const key = keyOf(file.path);
      this.#byPath.set(key, file);
      this.#byName.set(baseName(key), file);
      if (isMedia(key)) this.#mediaByStem.set(withoutExtension(key), file);
    }
    for (const file of files.filter(({ path }) => isMedia(path))) {
      const folder = folderOf(file.path);
      if (!this.#mediaByFolder.get(folder)?.push(file)) this.#mediaByFolder.set(folder, [file]);
    }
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

  /** Follows a link from a folder or any above it, and failing that takes any file of that name. */
  findAnywhere(folder: string, link: string): SourceFile | undefined {
    for (let from = folder; from !== ''; from = folderOf(from.slice(0, -1))) {
      const file = this.find(from, link);
      if (file) return file;
    }
    return this.#byName.get(keyOf(baseName(link))) ?? this.#byName.get(keyOf(baseName(decodeLink(link))));
  }

  get mediaByFolder(): ReadonlyMap<string, SourceFile[]> {
    return this.#mediaByFolder;
  }
}

function keyOf(path: string): string {
  return path.normalize().toLowerCase();
}
