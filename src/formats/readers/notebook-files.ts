import { type NameFormat, nameDater } from '../dates/name-format.ts';
import type { Reader } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import { fieldsOf, textOf } from '../text/values.ts';

const SETTINGS =
  /\/(?:\.obsidian|\.logseq|\.stversions|\.stfolder)\/|\/logseq\/(?:(?:bak|version-files|\.recycle)\/|[^/]+\.(?:edn|css|js)$)/;
const TRASH = /\/\.trash\//i;
const DRAWING = /\.excalidraw(?:\.md)?$|\.canvas$/;
const TEMPLATE_FOLDER = /\/[\d_ .-]*(?:templates?|vorlagen)\/[^/]+\.md$/i;

/** Adds no entries: it keeps an Obsidian or Logseq folder's settings, trash, old copies and templates from the readers after it. */
export const notebookFiles: Reader = {
  format: { id: 'markdown', label: 'Markdown' },
  recognises: ({ path }) => [SETTINGS, TRASH, DRAWING, TEMPLATE_FOLDER].some((pattern) => pattern.test(path)),

  async read(documents, context) {
    const { templates, nameFormats } = await habitsIn(documents);
    context.nameDaters.push(...nameFormats.map(nameDater));
    context.claim(({ path }) => {
      if (SETTINGS.test(path)) return true;
      const why = whyNotANote(path, templates);
      if (why) context.skip(path, why);
      return why !== null;
    });
  },
};

/** What a vault's settings say of its templates and its daily notes. */
export async function habitsIn(
  documents: Document[],
): Promise<{ templates: string[]; nameFormats: NameFormat[] }> {
  return {
    templates: (await Promise.all(documents.map(templatePathsIn))).flat(),
    nameFormats: (await Promise.all(documents.map((one) => nameFormatsIn(one).catch(() => [])))).flat(),
  };
}

export function isAtOrIn(path: string, named: string): boolean {
  return path === `${named}.md` || path === named || path.startsWith(`${named}/`);
}

export function whyNotANote(path: string, templates: string[]): string | null {
  if (TRASH.test(path)) return 'It is in the trash.';
  if (DRAWING.test(path)) return 'It is a drawing.';
  const isTemplate = TEMPLATE_FOLDER.test(path) || templates.some((named) => isAtOrIn(path, named));
  return isTemplate && path.endsWith('.md') ? 'It is a template.' : null;
}

/** The template or folder of templates that one of Obsidian's settings files names. */
async function templatePathsIn(document: Document): Promise<string[]> {
  const [, vault, file] =
    /^(.*\/)\.obsidian\/(templates|daily-notes|plugins\/templater-obsidian\/data)\.json$/.exec(
      document.path,
    ) ?? [];
  if (!vault) return [];
  const settings = fieldsOf(await document.json());
  const named = textOf(
    file === 'templates' ? settings.folder : (settings.template ?? settings.templates_folder),
  );
  const path = named.replace(/^\/+|\/+$/g, '');
  return path ? [vault + path] : [];
}

/** How Obsidian, its Periodic Notes plug-in or Logseq has been told to name a day's note. */
async function nameFormatsIn(document: Document): Promise<NameFormat[]> {
  const [, graph] = /^(.*\/)logseq\/config\.edn$/.exec(document.path) ?? [];
  if (graph) {
    const config = new TextDecoder().decode(await document.file.bytes());
    const pattern = /^[^;\n]*:journal\/file-name-format\s+"([^"]{1,60})"/m.exec(config)?.[1];
    // Logseq writes in Java's notation.
    const format = pattern?.replace(/[yd]/g, (letter) => letter.toUpperCase()).replace(/E+/g, 'dddd');
    return format ? [{ folder: graph, format }] : [];
  }
  const [, vault] =
    /^(.*\/)\.obsidian\/(?:daily-notes|plugins\/periodic-notes\/data)\.json$/.exec(document.path) ?? [];
  if (!vault) return [];
  const settings = fieldsOf(await document.json());
  const format = textOf(settings.format ?? fieldsOf(settings.daily).format).slice(0, 60);
  return format ? [{ folder: vault, format }] : [];
}
