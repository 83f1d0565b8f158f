import { omit } from 'es-toolkit';
import type { Memory } from '../../../../diary/memory.ts';
import type { DayOrder } from '../../../../formats/types.ts';
import type { Vault } from '../../../../store/types.ts';
import { quietJob } from '../../backup/testing/transfers.ts';
import { emptyDiary } from '../../import/testing/imports.ts';
import { type Handles, loadFolders } from '../folders.ts';
import { Linker } from '../linker.ts';

/** One for all folders, so that no two writes have the same time. */
let clock = Date.UTC(2024, 2, 9, 12, 0, 0, 1);

/** A folder in memory that behaves as a browser's handles do. Paths are from its top. */
export class FakeFolder {
  readonly files = new Map<string, { content: string; time: number }>();
  /** The name of the error that a path fails with. The folder's own path is empty. */
  readonly failing = new Map<string, string>();
  name: string;

  constructor(name: string, files: Record<string, string> = {}) {
    this.name = name;
    for (const [path, content] of Object.entries(files)) this.write(path, content);
  }

  write(path: string, content: string, time = (clock += 7 * 3_600_000)) {
    this.files.set(path, { content, time });
  }

  move(from: string, to: string, folder: FakeFolder = this) {
    const file = this.files.get(from)!;
    this.files.delete(from);
    folder.files.set(to, file);
  }

  fileAt(path: string) {
    const { content, time } = this.files.get(path) ?? this.#fail('NotFoundError');
    return new File([content], path, { lastModified: time });
  }

  /** What the folder picker of a browser without handles gives. */
  picked() {
    return [...this.files.keys()].map((path) => ({ path: `${this.name}/${path}`, blob: this.fileAt(path) }));
  }

  handle(at = ''): FileSystemDirectoryHandle {
    const check = (path: string) => this.failing.has(path) && this.#fail(this.failing.get(path)!);
    const fileHandle = (name: string) => ({
      kind: 'file',
      name,
      getFile: async () => check(at + name) || this.fileAt(at + name),
    });
    const children = () => {
      const below = [...this.files.keys()].filter((path) => path.startsWith(at));
      const names = new Set(below.map((path) => path.slice(at.length).replace(/\/.*/, '/')));
      return (
        check(at) ||
        [...names].map((name) => (name.endsWith('/') ? this.handle(at + name) : fileHandle(name)))
      );
    };
    const handle = {
      kind: 'directory',
      name: at.split('/').at(-2) ?? this.name,
      place: [this, at] as const,
      async *values() {
        yield* children();
      },
      getDirectoryHandle: async (name: string) => this.handle(`${at}${name}/`),
      getFileHandle: async (name: string) => fileHandle(name),
      resolve: async ({ place: [folder, path] }: { place: [FakeFolder, string] }) =>
        folder === this && path.startsWith(at) ? path.slice(at.length).split('/').filter(Boolean) : null,
    };
    return handle as unknown as FileSystemDirectoryHandle;
  }

  #fail(name: string): never {
    throw new DOMException('Made to fail by the test.', name);
  }
}

export async function linkingDiary(vault?: Vault) {
  const base = await emptyDiary(vault);
  const held = new Map<string, FileSystemDirectoryHandle | undefined>();
  const handles: Handles = {
    get: async (id) => held.get(id),
    set: async (id, handle) => void held.set(id, handle),
  };
  const diary = {
    ...base,
    linker: new Linker(base.open, handles),
    /** Forgets all that is held in memory. The linker that it replaces goes on as another tab. */
    restart() {
      diary.linker = new Linker({ ...base.open }, handles);
    },
    link: (folder: FakeFolder, dayOrder?: DayOrder) => diary.linker.link(folder.handle(), dayOrder, quietJob),
    rescan: () => diary.linker.rescan(),
    folder: async (at = 0) => (await loadFolders(base.diary))[at]!,
    paths: async () => (await base.all()).flatMap(({ note }) => note?.path ?? []).sort(),
    at: async (path: string) => (await base.all()).find(({ note }) => note?.path === path)!,
    async star(path: string) {
      const { id } = await diary.at(path);
      await base.diary.update([id], (memory) => ({ ...memory, starred: true }));
      return id;
    },
    starred: async () => (await base.all()).filter(({ starred }) => starred).map(({ note }) => note?.path),
    /** Every note without what two diaries cannot share. */
    async contents() {
      const plain = ({ note, attachments, text, ...rest }: Memory) => ({
        ...omit(rest, ['id', 'revision', 'createdAt', 'source']),
        note: omit(note!, ['folderId']),
        text: text.replace(
          /attachment:\w+/g,
          (link) => `file ${attachments.findIndex(({ id }) => link.endsWith(id))}`,
        ),
        attachments: attachments.map(({ name, size }) => [name, size]),
      });
      const notes = (await base.all()).map(plain);
      return notes.sort((a, b) => a.note.path.localeCompare(b.note.path) || a.sequence - b.sequence);
    },
  };
  return diary;
}
