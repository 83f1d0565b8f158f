import { isBlank, type Memory } from '../../../diary/memory.ts';
import { isLinked, unlinked } from '../../../diary/note.ts';
import { contentOf, type EntryRecord } from '../../../diary/stored-forms.ts';
import { mayHaveThinned } from '../../../store/db/history.ts';
import type { FoundEntry } from '../../../store/types.ts';

/** Marks the backup's side of a conflict, so that the user can find the pairs. */
export const CONFLICT_TAG = 'restored conflict';

export interface Merge {
  outcome: 'added' | 'updated' | 'unchanged' | 'conflict';
  /** What to store, if anything. */
  write: EntryRecord | null;
}

/** A star is not worth a second copy of an entry. */
export const substanceOf = (memory: Memory): string => contentOf({ ...memory, starred: false });

const occursIn = (memory: Memory, versions: Memory[]): boolean =>
  versions.some((version) => substanceOf(version) === substanceOf(memory));

/** Both histories as one, newest first. Two copies of a diary count their revisions apart, so it counts afresh. */
function joinHistories(own: Memory[], other: Memory[]): Memory[] {
  const all = [...own, ...other.filter((version) => !occursIn(version, own))];
  return all
    .sort((a, b) => b.editedAt.localeCompare(a.editedAt))
    .map((version, position) => ({ ...version, revision: all.length - position }));
}

/** One entry from two states of which `latest` is the later. It is in the trash only if both were. */
function join(own: EntryRecord, incoming: EntryRecord, latest: Memory): Merge {
  const joined = [...own.versions, ...incoming.versions, latest];
  const earlier = [own.memory, incoming.memory].filter(
    (state) => !isBlank(state) && !occursIn(state, joined),
  );
  const versions = joinHistories(own.versions, [...incoming.versions, ...earlier]);
  const memory = { ...latest, starred: own.memory.starred || incoming.memory.starred };
  const trashedAt = incoming.trashedAt === null ? null : own.trashedAt;
  const isSame = contentOf(memory) === contentOf(own.memory) && trashedAt === own.trashedAt;
  if (isSame && versions.length === own.versions.length) return { outcome: 'unchanged', write: null };
  const revision = Math.max(own.memory.revision, versions.length) + 1;
  const write = { memory: { ...memory, revision }, trashedAt, versions };
  return { outcome: isSame ? 'unchanged' : 'updated', write };
}

function repair(readable: Memory[], incoming: EntryRecord): Merge {
  const versions = joinHistories(readable, incoming.versions);
  const memory = { ...incoming.memory, revision: versions.length + 1 };
  return { outcome: 'updated', write: { ...incoming, memory, versions } };
}

function copyOf({ memory, trashedAt, versions }: EntryRecord, id: string): EntryRecord {
  return {
    memory: { ...unlinked(memory), id, source: null, tags: [...new Set([...memory.tags, CONFLICT_TAG])] },
    trashedAt,
    versions: versions.map((version) => ({ ...version, id, source: null })),
  };
}

/**
 * Merges one entry of a backup into the diary, losing the words of neither. `copyId` is the id for the backup's
 * side of a conflict; it is the same every time, so that restoring twice adds nothing.
 */
export function mergeEntry(incoming: EntryRecord, found: Map<string, FoundEntry>, copyId: string): Merge {
  const own = found.get(incoming.memory.id);
  if (!own) return { outcome: 'added', write: incoming };
  if (own.memory === null) return repair(own.versions, incoming);
  // The file owns a linked note's text, and the backup has only an older copy of it.
  if (isLinked(own.memory) && isLinked(incoming.memory)) {
    return join(
      own,
      { ...incoming, memory: { ...own.memory, starred: incoming.memory.starred } },
      own.memory,
    );
  }
  if (own.trashedAt !== null && isBlank(own.memory)) return join(own, incoming, incoming.memory);
  if (occursIn(incoming.memory, [own.memory, ...own.versions])) return join(own, incoming, own.memory);
  if (occursIn(own.memory, incoming.versions)) return join(own, incoming, incoming.memory);
  if (found.has(copyId)) return { outcome: 'unchanged', write: null };
  if (mayHaveThinned(incoming.memory, own)) return join(own, incoming, own.memory);
  if (mayHaveThinned(own.memory, incoming)) return join(own, incoming, incoming.memory);
  return { outcome: 'conflict', write: copyOf(incoming, copyId) };
}
