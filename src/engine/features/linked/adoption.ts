import { listOf } from '../../../base/lists.ts';
import type { Memory } from '../../../diary/memory.ts';
import { isLinked } from '../../../diary/note.ts';
import type { Draft } from '../../../formats/types.ts';
import type { DiaryStore } from '../../../store/types.ts';
import type { Digests } from '../import/digests.ts';
import { SAME_ENTRY_OVERLAP, shareKept, vocabularyOf } from '../import/vocabulary.ts';
import type { Ledger } from './ledger.ts';
import { type Former, formersOf } from './pairing.ts';
import type { Arrival } from './scan.ts';

/** Every "index.md" of a large folder has the same source. */
const MOST_CANDIDATES = 50;

/** Whether an entry is as its file gave it, stars and tags aside. Only then may the file take it over. */
async function isUnedited(memory: Memory, diary: DiaryStore, digests: Digests): Promise<boolean> {
  const fits = (tags: string[]): boolean =>
    [true, false].some(
      (starred) => digests.ofContent({ ...memory, tags, starred }) === memory.source?.digest,
    );
  if (fits(memory.note?.fileTags ?? memory.tags)) return true;
  return (await diary.versions(memory.id)).some(({ tags }) => fits(tags));
}

/** The notes that follow no file, and have not been edited since they did. */
export async function releasedNotes(diary: DiaryStore, ledger: Ledger, digests: Digests): Promise<Former[]> {
  const kept = await diary.get(ledger.linesOf(null).map(({ id }) => id));
  const trashed = (await diary.listTrash()).map(({ memory }) => memory).filter(({ note }) => note);
  const unedited: Memory[] = [];
  for (const memory of [...kept, ...trashed]) {
    if (isLinked(memory) || (await isUnedited(memory, diary, digests))) unedited.push(memory);
  }
  return formersOf(unedited);
}

export interface Adoption {
  /** For each note of a file, the entry that an import made of it. */
  targets: Map<Arrival, (Memory | undefined)[]>;
  /** Such entries that were edited here since. They stay beside their notes. */
  editedCount: number;
}

/** Finds the entries that were imported by hand from files that are now linked, by the file's name or else by their words. */
export async function adoptImported(
  arrivals: Arrival[],
  diary: DiaryStore,
  digests: Digests,
): Promise<Adoption> {
  const adoption: Adoption = { targets: new Map(), editedCount: 0 };
  const formats = new Set(arrivals.flatMap(({ notes }) => notes.map(({ draft }) => draft.format)));
  const contentKey = (entry: Memory | Draft): string => digests.of(entry.when, vocabularyOf(entry));
  const byKey = new Map<string, Memory[]>();
  for await (const batch of arrivals.length > 0 ? diary.scan() : []) {
    for (const memory of batch) {
      if (!memory.source || !formats.has(memory.source.format)) continue;
      if (isLinked(memory)) continue;
      listOf(byKey, memory.source.id).push(memory);
      if (!memory.note && vocabularyOf(memory).length > 0) listOf(byKey, contentKey(memory)).push(memory);
    }
  }
  if (byKey.size === 0) return adoption;

  const taken = new Set<Memory>();
  async function targetOf(draft: Draft): Promise<Memory | undefined> {
    const words = new Set(vocabularyOf({ text: `${draft.title ?? ''} ${draft.text}` }));
    const [best] = [draft.sourceId, contentKey(draft)]
      .flatMap(
        (key) =>
          byKey
            .get(key)
            ?.filter((memory) => !taken.has(memory))
            .slice(0, MOST_CANDIDATES) ?? [],
      )
      .map((memory) => ({ memory, share: shareKept(vocabularyOf(memory), words) }))
      .filter(({ share }) => share >= SAME_ENTRY_OVERLAP)
      .sort((a, b) => b.share - a.share);
    if (!best) return undefined;
    taken.add(best.memory);
    const isEdited = !(await isUnedited(best.memory, diary, digests));
    if (isEdited) adoption.editedCount += 1;
    // An unedited note that was kept at an unlinking has had its turn already.
    return isEdited || best.memory.note ? undefined : best.memory;
  }
  for (const arrival of arrivals) {
    const targets: (Memory | undefined)[] = [];
    for (const { draft } of arrival.notes) targets.push(await targetOf(draft));
    adoption.targets.set(arrival, targets);
  }
  return adoption;
}
