import { once, pick } from 'es-toolkit';
import { listOf } from '../../../base/lists.ts';
import { oneAtATime } from '../../../base/locks.ts';
import { NoteLinks } from '../../../catalogue/note-links.ts';
import type { Memory } from '../../../diary/memory.ts';
import type { RecordIn } from '../../../store/record-schemas.ts';
import type { DiaryStore } from '../../../store/types.ts';
import type { OpenDiary } from '../../host/context.ts';

const COPY_ID = 'all';
const CHANGES_A_READ = 500;
/** Catching up with fewer costs less than storing the whole again. */
const CHANGES_WORTH_STORING = 300;

/** What is known of a note outside the trash, without its text. */
export type Line = RecordIn<'linked-ledger'>['lines'][number];

function lineOf({ id, sequence, note }: Memory): Line | null {
  if (!note) return null;
  const kept = pick(note, ['folderId', 'path', 'stamp', 'hash', 'uses', 'aliases', 'links']);
  return { ...kept, id, sequence, blockIds: Object.keys(note.blocks) };
}

/**
 * Which file each note came from, and in what state. The notes themselves say so. This follows them through the
 * diary's change log, as the index does, so a crash, a restore or another tab cannot leave it wrong.
 */
export class Ledger {
  readonly #diary: DiaryStore;
  readonly #inTurn = oneAtATime();
  readonly #lines = new Map<string, Line>();
  readonly #byFolder = new Map<string | null, Map<string, Line[]>>();
  #cursor: string | null = null;
  #unstoredCount = 0;
  #links: NoteLinks | null = null;

  readonly #loadCopy = once(async () => {
    const copy = await this.#diary
      .collection('linked-ledger')
      .get(COPY_ID)
      .catch(() => undefined);
    for (const line of copy?.lines ?? []) this.#put(line.id, line);
    this.#cursor = copy?.cursor ?? null;
  });

  constructor(diary: DiaryStore) {
    this.#diary = diary;
  }

  catchUp(): Promise<void> {
    return this.#inTurn(async () => {
      await this.#loadCopy();
      for (let isLevel = false; !isLevel; ) {
        const changes = await this.#diary.changesSince(this.#cursor, CHANGES_A_READ);
        for (const id of changes?.removed ?? [...this.#lines.keys()]) this.#put(id, null);
        for (const memory of changes?.changed ?? []) this.#put(memory.id, lineOf(memory));
        this.#unstoredCount += changes?.changed.length ?? 0;
        this.#cursor = changes?.cursor ?? null;
        isLevel = changes?.remaining === 0;
      }
    });
  }

  /** Keeps a copy, so that the next start need not read every entry. */
  async storeIfDue(): Promise<void> {
    await this.catchUp();
    if (this.#cursor === null || this.#unstoredCount < CHANGES_WORTH_STORING) return;
    this.#unstoredCount = 0;
    const copy = { cursor: this.#cursor, lines: [...this.#lines.values()] };
    await this.#diary.collection('linked-ledger').put(COPY_ID, copy);
  }

  lineOf(id: string): Line | undefined {
    return this.#lines.get(id);
  }

  /** The notes of each file. For null, those that follow no folder. */
  filesOf(folderId: string | null): ReadonlyMap<string, Line[]> {
    return this.#byFolder.get(folderId) ?? new Map();
  }

  linesOf(folderId: string | null): Line[] {
    return [...this.filesOf(folderId).values()].flat();
  }

  links(): NoteLinks {
    this.#links ??= new NoteLinks([...this.#lines.values()]);
    return this.#links;
  }

  #put(id: string, line: Line | null): void {
    const old = this.#lines.get(id);
    if (old || line) this.#links = null;
    if (old) {
      const files = this.#byFolder.get(old.folderId);
      const rest = files?.get(old.path)?.filter((other) => other !== old) ?? [];
      if (rest.length > 0) files?.set(old.path, rest);
      else files?.delete(old.path);
      this.#lines.delete(id);
    }
    if (!line) return;
    const files = this.#byFolder.get(line.folderId) ?? new Map<string, Line[]>();
    this.#byFolder.set(line.folderId, files);
    listOf(files, line.path).push(line);
    this.#lines.set(id, line);
  }
}

type Opened = Pick<OpenDiary, 'diary'>;

const ledgers = new WeakMap<Opened, Ledger>();

/** Level with the diary. It goes from memory when the diary is locked. */
export async function ledgerOf(open: Opened): Promise<Ledger> {
  const ledger = ledgers.get(open) ?? new Ledger(open.diary);
  ledgers.set(open, ledger);
  await ledger.catchUp();
  return ledger;
}
