import type { Changes } from '../types.ts';
import type { Unlocked } from './connection.ts';
import type { RowReader } from './damage.ts';
import { isLive } from './memory-rows.ts';
import { selectRows } from './tolerant-reads.ts';

export const cursorOf = ({ header }: Unlocked, change: number): string => `${header.diaryId}:${change}`;

/** The change that a cursor stands at in this diary, or null if it belongs to another. */
async function positionOf(
  { db, header }: Unlocked,
  cursor: string,
  lastChange: number,
): Promise<number | null> {
  const [diaryId, change] = cursor.split(':');
  if (diaryId === header.diaryId) return Number(change) <= lastChange ? Number(change) : null;
  const ancestry = await db.getMeta('ancestry');
  if (!ancestry?.cursor.startsWith(`${diaryId}:`)) return null;
  // An index that was not level with its backup reads every entry again, but keeps its vectors.
  return cursor === ancestry.cursor ? ancestry.change : 0;
}

export class ChangeLog {
  readonly #reader: RowReader;
  /** Counting what remains for every batch would make reading a whole diary quadratic. */
  #counted = { cursor: '', lastChange: 0, remaining: 0 };

  constructor(reader: RowReader) {
    this.#reader = reader;
  }

  async since(diary: Unlocked, cursor: string | null, limit: number): Promise<Changes | null> {
    const { db } = diary;
    const { lastChange } = await db.tally();
    const from = cursor === null ? 0 : await positionOf(diary, cursor, lastChange);
    if (from === null) return null;
    const after = (change: number): ReturnType<typeof db.memories.toCollection> =>
      db.memories.where('change').between(change, lastChange, false, true);

    const rows = await selectRows(db, after(from).limit(limit));
    const reached =
      rows.length < limit ? lastChange : rows.reduce((last, row) => Math.max(last, row.change), from);
    const changed = (await this.#reader.decode(diary, rows.filter(isLive))).map(({ memory }) => memory);
    const readable = new Set(changed.map(({ id }) => id));

    let remaining = 0;
    if (reached < lastChange) {
      remaining = this.#carriedOver(cursor, lastChange, rows.length) ?? (await after(reached).count());
    }
    this.#counted = { cursor: cursorOf(diary, reached), lastChange, remaining };
    const removed = rows.map(({ id }) => id).filter((id) => !readable.has(id));
    return { changed, removed, cursor: this.#counted.cursor, remaining };
  }

  /** Goes on from the last count. An entry that changed again while it waited is counted twice until the end. */
  #carriedOver(cursor: string | null, lastChange: number, taken: number): number | null {
    const counted = this.#counted;
    if (counted.cursor !== cursor || counted.remaining === 0) return null;
    return Math.max(1, counted.remaining + lastChange - counted.lastChange - taken);
  }
}
