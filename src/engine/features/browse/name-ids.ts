import { chunk } from 'es-toolkit';
import type { NameKind } from '../../../diary/facts.ts';
import { nameKey } from '../../../language/words.ts';
import type { DiaryStore } from '../../../store/types.ts';

const ID_DIGITS = 24;

const idsByDiary = new WeakMap<DiaryStore, Map<string, Promise<string>>>();

/** Stands for a name, in any of its spellings, in addresses and database keys, which are stored in the clear. */
export function nameIdOf(diary: DiaryStore, kind: NameKind, name: string): Promise<string> {
  const ids = idsByDiary.get(diary) ?? new Map<string, Promise<string>>();
  idsByDiary.set(diary, ids);
  const key = `name:${kind}:${nameKey(name)}`;
  const id = ids.get(key) ?? diary.digest(key).then((digest) => digest.slice(0, ID_DIGITS));
  ids.set(key, id);
  return id;
}

const BATCH = 200;

/** A hash cannot be read backwards, so the names are tried in turn: give the likeliest first. */
export async function findNameById(
  diary: DiaryStore,
  kind: NameKind,
  id: string,
  names: string[],
): Promise<string | null> {
  for (const batch of chunk(names, BATCH)) {
    const ids = await Promise.all(batch.map((name) => nameIdOf(diary, kind, name)));
    const found = batch[ids.indexOf(id)];
    if (found !== undefined) return found;
  }
  return null;
}
