import { isRecord, type Json, type Memory } from './memory.ts';

/** All that the diary knows of one memory. */
export interface EntryRecord {
  memory: Memory;
  /** An ISO instant, or null outside the trash. */
  trashedAt: string | null;
  /** Earlier versions, newest first. */
  versions: Memory[];
}

/** One of the small records kept beside the memories: the settings, a past import, an approved fact. */
export interface StoredRecord {
  collection: string;
  id: string;
  value: Json;
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** JSON that is the same for equal values, in whatever order their keys were set. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, withSortedKeys);
}

/** Equal for two states of a memory that differ only in when and how often they were saved. */
export function contentOf(memory: Memory): string {
  return canonicalJson({ ...memory, editedAt: null, revision: null });
}
