import { DiaryError } from '../memory/errors.ts';
import { type Memory, randomId } from '../memory/memory.ts';
import { contentOf } from '../memory/records.ts';
import { commit, type Unlocked } from './connection.ts';
import type { MemoryRow } from './diary-database.ts';
import { deservesVersion, placeInHistory } from './history.ts';
import {
  decodeMemory,
  decodeVersions,
  encodeMemory,
  encodeVersion,
  isLive,
  isPresent,
  putRows,
  versionRowsOf,
} from './memory-rows.ts';
import { getRows } from './tolerant-reads.ts';
import type { SaveOutcome } from './types.ts';

function stamped(memory: Memory, revision: number): Memory {
  return { ...memory, revision, editedAt: new Date().toISOString() };
}

async function insert({ db, codec }: Unlocked, row: MemoryRow | undefined, memory: Memory): Promise<Memory> {
  const change = await encodeMemory(codec, row, { memory, trashedAt: null });
  await commit(db, () => putRows(db, [change]));
  return memory;
}

async function replace(
  { db, codec }: Unlocked,
  row: MemoryRow,
  current: Memory,
  edit: Memory,
): Promise<Memory> {
  const memory = stamped(edit, current.revision + 1);
  const [newest] = await decodeVersions(codec, await versionRowsOf(db, row.id).reverse().limit(1).toArray());
  const place = deservesVersion(current, memory) ? placeInHistory(current, newest) : 'drop';
  const version = place === 'drop' ? null : await encodeVersion(codec, current);
  const change = await encodeMemory(codec, row, { memory, trashedAt: null });
  await commit(db, async () => {
    if (newest && place === 'replace-newest') await db.versions.delete([row.id, newest.revision]);
    if (version) await db.versions.put(version);
    await putRows(db, [change]);
  });
  return memory;
}

export async function saveMemory(diary: Unlocked, edit: Memory): Promise<SaveOutcome> {
  const [row] = await getRows(diary.db, [edit.id]);
  if (!isPresent(row)) {
    return { memory: await insert(diary, row, stamped(edit, edit.revision + 1)), isConflictCopy: false };
  }
  const current = (await decodeMemory(diary.codec, row))?.memory;
  // This also makes it safe to repeat a save whose answer was lost.
  if (current && contentOf(current) === contentOf(edit)) {
    return { memory: isLive(row) ? current : await insert(diary, row, current), isConflictCopy: false };
  }
  if (current?.revision === edit.revision) {
    return { memory: await replace(diary, row, current, edit), isConflictCopy: false };
  }
  // Without a source, undoing or repeating the original's import leaves the copy alone.
  const copy = stamped({ ...edit, id: randomId(), source: null }, 1);
  return { memory: await insert(diary, undefined, copy), isConflictCopy: true };
}

export async function addMemories({ db, codec }: Unlocked, memories: Memory[]): Promise<void> {
  const taken = new DiaryError('bad-input', 'Two different entries have the same id, so none were added.');
  const ids = memories.map(({ id }) => id);
  if (new Set(ids).size < ids.length) throw taken;
  const rows = await getRows(db, ids);
  const changes = await Promise.all(
    memories.map(async (memory, index) => {
      const row = rows[index];
      if (!isPresent(row))
        return encodeMemory(codec, row, { memory: { ...memory, revision: 1 }, trashedAt: null });
      const stored = await decodeMemory(codec, row);
      if (stored && contentOf(stored.memory) === contentOf(memory)) return null;
      throw taken;
    }),
  );
  await commit(db, () =>
    putRows(
      db,
      changes.filter((change) => change !== null),
    ),
  );
}

export async function updateMemories(
  { db, codec }: Unlocked,
  ids: string[],
  change: (memory: Memory) => Memory,
): Promise<Memory[]> {
  const rows = (await getRows(db, [...new Set(ids)])).filter(isPresent).filter(isLive);
  const prepared = await Promise.all(
    rows.map(async (row) => {
      const current = (await decodeMemory(codec, row))?.memory;
      if (!current) return null;
      const changed = { ...change(structuredClone(current)), id: current.id };
      if (contentOf(changed) === contentOf(current)) return { memory: current, row: null, version: null };
      const memory = { ...changed, revision: current.revision + 1 };
      const version = deservesVersion(current, memory) ? await encodeVersion(codec, current) : null;
      return { memory, version, row: await encodeMemory(codec, row, { memory, trashedAt: null }) };
    }),
  );
  await commit(db, async () => {
    await db.versions.bulkPut(prepared.flatMap((update) => update?.version ?? []));
    await putRows(
      db,
      prepared.flatMap((update) => update?.row ?? []),
    );
  });
  return prepared.flatMap((update) => update?.memory ?? []);
}
