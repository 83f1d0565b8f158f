import { parseWallClock, type WallClock } from '../../diary/when.ts';
import { looseFiles } from '../archive/loose-files.ts';
import type { NameFormat } from '../dates/name-format.ts';
import { baseName, decodeLink, withoutExtension } from '../paths.ts';
import { habitsIn, isAtOrIn, whyNotANote } from '../readers/notebook-files.ts';
import { Document } from '../reading/document.ts';
import { fieldsOf, listOf, textOf } from '../text/values.ts';
import type { InputFile } from '../types.ts';

const APP_FOLDER = /^(.*\/)(?:\.(obsidian)\/|logseq\/config\.edn$)/;
const DEFAULT_DAY_TITLE = 'MMM do, yyyy';

/** An Obsidian vault or a Logseq graph. */
interface AppFolder {
  app: 'obsidian' | 'logseq';
  /** With its closing slash. */
  root: string;
  /** How Logseq names a day's page, in Java's notation. */
  dayTitle?: string;
}

/** What the settings in a linked folder say. It is stored, so that a rescan need not read them. */
export interface Notebook {
  apps: AppFolder[];
  templates: string[];
  /** What the app was told to leave out of its own search. */
  excluded: string[];
  nameFormats: NameFormat[];
}

export async function readNotebook(settings: InputFile[], vaults: string[]): Promise<Notebook> {
  const documents = looseFiles(settings).map((file) => new Document(file, () => {}));
  const apps = new Map(vaults.map((root): [string, AppFolder] => [root, { app: 'obsidian', root }]));
  const excluded: string[] = [];
  for (const document of documents) {
    const [, root = '', obsidian] = APP_FOLDER.exec(document.path) ?? [];
    const config = obsidian ? '' : new TextDecoder().decode(await document.file.bytes());
    const dayTitle = /^[^;\n]*:journal\/page-title-format\s+"([^"]{1,60})"/m.exec(config)?.[1];
    if (!obsidian) apps.set(root, { app: 'logseq', root, dayTitle });
    const names = obsidian
      ? listOf(fieldsOf(await document.json()).userIgnoreFilters).map(textOf)
      : (/^[^;\n]*:hidden\s+\[([^\]]*)\]/m.exec(config)?.[1]?.match(/(?<=(?:^|\s)")[^"]+/g) ?? []);
    excluded.push(...names.map((name) => root + name.replace(/^\/|\/$/g, '')));
  }
  const innermostFirst = [...apps.values()].sort((a, b) => b.root.length - a.root.length);
  return { ...(await habitsIn(documents)), apps: innermostFirst, excluded };
}

/** Null for a file that may be a note. */
export function whyLeftOut(path: string, { templates, excluded }: Notebook): string | null {
  if (excluded.some((named) => isAtOrIn(path, named))) return 'The app’s own settings leave it out.';
  return whyNotANote(path, templates);
}

export function appAt(path: string, { apps }: Notebook): AppFolder | undefined {
  return apps.find(({ root }) => path.startsWith(root));
}

function dayTitleOf(when: WallClock, pattern: string): string | null {
  const { year, month, day } = parseWallClock(when) ?? {};
  if (!year || !month || !day) return null;
  const named = (options: Intl.DateTimeFormatOptions): string =>
    new Date(year, month - 1, day).toLocaleDateString('en-US', options);
  const ending = day % 10 > 3 || (day > 10 && day < 14) ? 'th' : ['th', 'st', 'nd', 'rd'][day % 10];
  return pattern.replace(/do|([yMdE])\1*/g, (token) => {
    const length = token.length > 3 ? 'long' : 'short';
    if (token === 'do') return `${day}${ending}`;
    if (token[0] === 'y') return String(year);
    if (token[0] === 'E') return named({ weekday: length });
    if (token.length > 2) return named({ month: length });
    return String(token[0] === 'M' ? month : day).padStart(token.length, '0');
  });
}

/** What its app calls a file. Logseq spells a slash and other signs in a way of its own, and names a day by its date. */
export function pageNameOf(path: string, when: WallClock | null, notebook: Notebook): string {
  const name = withoutExtension(baseName(path));
  const home = appAt(path, notebook);
  if (home?.app !== 'logseq') return name;
  const isDay = when !== null && path.startsWith(`${home.root}journals/`);
  const day = isDay ? dayTitleOf(when, home.dayTitle ?? DEFAULT_DAY_TITLE) : null;
  return day ?? decodeLink(name.replaceAll('___', '/'));
}

/** Null outside a vault or a graph. */
export function addressOf(path: string, pageName: string, notebook: Notebook): string | null {
  const home = appAt(path, notebook);
  if (!home) return null;
  const name = encodeURIComponent(baseName(home.root.slice(0, -1)));
  if (home.app === 'obsidian') {
    return `obsidian://open?vault=${name}&file=${encodeURIComponent(path.slice(home.root.length))}`;
  }
  const page = encodeURIComponent(pageName);
  return /\.(?:md|org)$/.test(path) ? `logseq://graph/${name}?page=${page}` : null;
}
