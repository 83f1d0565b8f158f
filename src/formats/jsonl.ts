import { createMemory, type Memory } from '../diary/memory.ts';

/** A row of a `memories.jsonl`. Each scope is a diary of its own. */
export interface DiaryRow {
  id: string;
  scope: string;
  date: string | null;
  author?: string | null;
  place?: string | null;
  text: string;
}

/** The scopes in which several people write, which are chats. */
export function chatScopes(rows: readonly Pick<DiaryRow, 'scope' | 'author'>[]): Set<string> {
  const firstAuthors = new Map<string, string>();
  const chats = new Set<string>();
  for (const { scope, author } of rows) {
    if (!author) continue;
    if (!firstAuthors.has(scope)) firstAuthors.set(scope, author);
    else if (firstAuthors.get(scope) !== author) chats.add(scope);
  }
  return chats;
}

/** The memories that importing well-formed rows gives, but under the rows' own ids. */
export function memoriesOfRows(rows: readonly DiaryRow[]): Memory[] {
  const chats = chatScopes(rows);
  return rows.map((row, sequence) =>
    createMemory({
      id: row.id,
      text: row.text,
      when: row.date,
      journal: row.scope,
      kind: chats.has(row.scope) ? 'message' : 'entry',
      sequence,
      author: row.author || null,
      place: row.place ? { name: row.place } : null,
    }),
  );
}
