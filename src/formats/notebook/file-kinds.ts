import { isMedia, mediaTypeOf } from '../media-types.ts';
import { extensionOf } from '../paths.ts';

/** `loose` is a note by itself unless a note shows it. `attached` counts only where a note shows it. */
export type FileKind = 'note' | 'loose' | 'attached' | 'settings' | 'other' | 'hidden';

const NOTE_EXTENSIONS = new Set('md markdown mdown org txt text docx odt'.split(' '));
const SETTINGS_FILE =
  /\/(?:\.obsidian\/(?:app|templates|daily-notes|plugins\/(?:templater-obsidian|periodic-notes)\/data)\.json|logseq\/config\.edn)$/;
const WAY_TO_SETTINGS = /\/\.obsidian(?:\/plugins(?:\/(?:templater-obsidian|periodic-notes))?)?$/;
/** Below the linked folder, which may itself have any name. */
const HIDDEN = /\/(?:\.|~\$|(?:node_modules|__MACOSX|@eaDir|logseq\/(?:bak|version-files))(?:\/|$))/;
/** What systems and editors leave about, or write first and then move into place. */
const LITTER = /\.(?:crswap|tmp|sw[px])$|~$|\/(?:Thumbs\.db|desktop\.ini|logseq\/[^/]+\.(?:edn|css|js))$/i;
const CLOUD_STUB = /\/\.([^/]+)\.icloud$/;

export function kindOfFile(path: string): FileKind {
  if (SETTINGS_FILE.test(path)) return 'settings';
  if (HIDDEN.test(path) || LITTER.test(path)) return 'hidden';
  if (NOTE_EXTENSIONS.has(extensionOf(path))) return 'note';
  if (!isMedia(path)) return 'other';
  return /^(?:image|application)\//.test(mediaTypeOf(path)) ? 'loose' : 'attached';
}

export function isWorthEntering(folder: string): boolean {
  return WAY_TO_SETTINGS.test(folder) || !HIDDEN.test(folder);
}

/** The file that iCloud has taken off the device, if this is what it left in its place. */
export function fileBehindStub(path: string): string | null {
  return CLOUD_STUB.test(path) ? path.replace(CLOUD_STUB, '/$1') : null;
}
