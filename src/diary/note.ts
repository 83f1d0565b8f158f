import type { Memory } from './memory.ts';
import type { WallClock } from './when.ts';

/** What a memory has for coming from a file in a linked folder. It keeps this when the folder is unlinked. */
export interface Note {
  /** The folder that it follows. Null once it follows none, and is an entry like any other. */
  folderId: string | null;
  /** It begins with the folder's name. */
  path: string;
  /** The day on which the file last changed. It places an undated note in lists, and dates nothing. */
  fileDay: WallClock;
  /** What links may call it, beside its path: its aliases, and its name as a page of Logseq. */
  aliases: string[];
  /** The notes that it links to, as it spells them. */
  links: string[];
  /** The words of each block that a link can name, by the block's id. */
  blocks: Record<string, string>;
  /** Opens it in Obsidian or Logseq. */
  address: string | null;
  /** Changes with the size or time of the file, or of one that it shows. While it holds, the file is not read. */
  stamp: string;
  /** Of the file's bytes, to know it under another name. */
  hash: string;
  /** The pictures and other files that it asks for, as it spells them, whether or not they are there. */
  uses: string[];
  /** The tags that the file gave. Any others were added in the diary, and outlast a change to the file. */
  fileTags: string[];
}

/** Whether a file owns its text. */
export function isLinked({ note }: Pick<Memory, 'note'>): boolean {
  return Boolean(note?.folderId);
}

/** The same memory as an entry that follows no file. */
export function unlinked(memory: Memory): Memory {
  return memory.note ? { ...memory, note: { ...memory.note, folderId: null } } : memory;
}

/** "Vault/Projects" for "Vault/Projects/Garden.md". */
export function folderOfNote({ path }: Note): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}
