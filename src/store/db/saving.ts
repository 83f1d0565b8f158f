import { DiaryError } from '../../base/errors.ts';
import { type Memory, randomId } from '../../diary/memory.ts';
import { mergeEdits } from '../../diary/merge-edits.ts';
import { isLinked, unlinked } from '../../diary/note.ts';
import { contentOf } from '../../diary/stored-forms.ts';
import type { SaveOutcome, Stay } from '../types.ts';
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
  since: number,
): Promise<Memory> {
  const memory = stamped(edit, current.revision + 1);
  const versions = await decodeVersions(codec, await versionRowsOf(db, row.id).reverse().limit(2).toArray());
  const [newest] = versions;
  const place = deservesVersion(current, memory) ? placeInHistory(current, versions, since) : 'drop';
  const version = place === 'drop' ? null : await encodeVersion(codec, current);
  const change = await encodeMemory(codec, row, { memory, trashedAt: null });
  await commit(db, async () => {
    if (newest && place === 'replace-newest') await db.versions.delete([row.id, newest.revision]);
    if (version) await db.versions.put(version);
    await putRows(db, [change]);
  });
  return memory;
}

/** Deleting an entry for good takes its files, which an edit that brings it back must not go on listing. */
async function withStoredFiles({ db }: Unlocked, memory: Memory): Promise<Memory> {
  const files = await db.files.bulkGet(memory.attachments.map(({ id }) => id));
  return { ...memory, attachments: memory.attachments.filter((_, index) => files[index]) };
}

/** The edit together with what was changed elsewhere since `base`, or null if they clash. */
function joinEdits(base: Memory, edit: Memory, current: Memory): Memory | null {
  // A save whose answer was lost, and the typing that went on from it, are one edit.
  const isContinued = current.text.startsWith(base.text) && edit.text.startsWith(current.text);
  const { memory, hasClash } = mergeEdits(
    isContinued ? { ...base, text: current.text } : base,
    edit,
    current,
  );
  return hasClash ? null : memory;
}

export async function saveMemory(diary: Unlocked, edit: Memory, stay?: Stay): Promise<SaveOutcome> {
  const [row] = await getRows(diary.db, [edit.id]);
  if (!isPresent(row)) {
    const memory = stamped(row ? await withStoredFiles(diary, edit) : edit, edit.revision + 1);
    return { memory: await insert(diary, row, memory), isConflictCopy: false };
  }
  const current = (await decodeMemory(diary.codec, row))?.memory;
  // This also makes it safe to repeat a save whose answer was lost.
  if (current && contentOf(current) === contentOf(edit)) {
    return { memory: isLive(row) ? current : await insert(diary, row, current), isConflictCopy: false };
  }
  // A file owns a linked note's text, so an edit to one can only become an entry beside it.
  const editable = current && !isLinked(current) ? current : null;
  if (editable?.revision === edit.revision) {
    const since = stay?.since ?? editable.revision;
    return { memory: await replace(diary, row, editable, edit, since), isConflictCopy: false };
  }
  const joined = editable && stay && joinEdits(stay.base, edit, editable);
  if (joined) {
    return { memory: await replace(diary, row, editable, joined, editable.revision), isConflictCopy: false };
  }
  // Without a source, undoing or repeating the original's import leaves the copy alone.
  const copy = stamped({ ...unlinked(edit), id: randomId(), source: null }, 1);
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
  { includesTrash = false } = {},
): Promise<Memory[]> {
  const present = (await getRows(db, [...new Set(ids)])).filter(isPresent);
  const rows = includesTrash ? present : present.filter(isLive);
  const prepared = await Promise.all(
    rows.map(async (row) => {
      const stored = await decodeMemory(codec, row);
      if (!stored) return null;
      const { memory: current, trashedAt } = stored;
      const changed = { ...change(structuredClone(current)), id: current.id };
      if (contentOf(changed) === contentOf(current)) return { memory: current, row: null, version: null };
      const memory = { ...changed, revision: current.revision + 1 };
      const version = deservesVersion(current, memory) ? await encodeVersion(codec, current) : null;
      return { memory, version, row: await encodeMemory(codec, row, { memory, trashedAt }) };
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
