/** Paths inside an import use forward slashes and never touch a real file system. */

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** With its closing slash; empty at the top. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

const EXTENSION = /\.([a-z\d]{1,10})$/i;

/** In lower case, without the dot; empty if there is none. */
export function extensionOf(path: string): string {
  return EXTENSION.exec(path)?.[1]?.toLowerCase() ?? '';
}

export function withoutExtension(path: string): string {
  return path.replace(EXTENSION, '');
}

/** The name that a person would call a file by: no folder, no extension, no "(1)" from a second download. */
export function plainName(path: string): string {
  return withoutExtension(baseName(path)).replace(/ ?\(\d{1,2}\)$/, '');
}

/** Follows a relative link, `..` included, from a folder. */
export function resolvePath(folder: string, link: string): string {
  const parts: string[] = [];
  for (const part of `${folder}${link}`.split(/[/\\]/)) {
    if (part === '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

export function decodeLink(link: string): string {
  try {
    return decodeURIComponent(link);
  } catch {
    // A bare percent sign, as in "100%.png".
    return link;
  }
}
