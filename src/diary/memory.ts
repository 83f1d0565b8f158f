import type { Note } from './note.ts';
import type { WallClock } from './when.ts';

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

export function isRecord(value: unknown): value is Record<string, Json> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export interface Place {
  /** Empty when only the coordinates are known. */
  name: string;
  latitude?: number;
  longitude?: number;
}

/** Describes a file; its bytes are stored apart, under `id`. Markdown refers to it as `attachment:ID`. */
export interface Attachment {
  id: string;
  name: string;
  mediaType: string;
  /** In bytes. */
  size: number;
}

export interface Source {
  format: string;
  /** Identifies the entry across exports of the same diary. */
  id: string;
  /** The import that brought it in, which can be undone as a whole. */
  importId: string;
  /** Of the content as imported, to tell an edit made here from one made there. */
  digest: string;
}

export interface Memory {
  /** Random, so that it can appear in addresses and database keys. */
  id: string;
  /** Markdown, unless `markup` says otherwise. */
  text: string;
  /** In plain text every character stands for itself, except in a link to `attachment:ID`. */
  markup?: 'plain';
  title: string | null;
  /** When it happened; null if undated. */
  when: WallClock | null;
  /** ISO instants. */
  createdAt: string;
  editedAt: string;
  journal: string;
  /** A message belongs to a chat, which is its journal. */
  kind: 'entry' | 'message';
  /** Orders memories of one journal that share a `when`, as a chat's messages often do. */
  sequence: number;
  place: Place | null;
  author: string | null;
  people: string[];
  tags: string[];
  starred: boolean;
  attachments: Attachment[];
  source: Source | null;
  note?: Note;
  /** Whatever an import could not map. */
  extra: Record<string, Json>;
  /** Counts saves: 0 until stored. An edit carries the revision that it started from. */
  revision: number;
}

/** A stretch of a text in UTF-16 code units, `end` excluded. */
export interface Span {
  start: number;
  end: number;
}

export const DEFAULT_JOURNAL = 'Diary';

/** 96 random bits as 24 hexadecimal digits. */
export function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function createMemory(fields: Partial<Memory> = {}): Memory {
  const now = new Date().toISOString();
  return {
    id: fields.id ?? randomId(),
    text: '',
    title: null,
    when: null,
    createdAt: now,
    editedAt: now,
    journal: DEFAULT_JOURNAL,
    kind: 'entry',
    sequence: 0,
    place: null,
    author: null,
    people: [],
    tags: [],
    starred: false,
    attachments: [],
    source: null,
    extra: {},
    revision: 0,
    ...fields,
  };
}

export function isBlank({ text, title, attachments }: Memory): boolean {
  return text.trim() === '' && !title?.trim() && attachments.length === 0;
}

/** Newest first, undated last. */
export function newestFirst(
  a: Pick<Memory, 'when' | 'sequence'>,
  b: Pick<Memory, 'when' | 'sequence'>,
): number {
  if (a.when === b.when) return b.sequence - a.sequence;
  return (a.when ?? '') < (b.when ?? '') ? 1 : -1;
}
