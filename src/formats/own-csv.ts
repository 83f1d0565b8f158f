/** What the CSV writer and its reader agree on. */

/** So that importing an export into the same diary adds nothing. */
export const ID_COLUMN = 'Whenabouts ID';
export const KIND_COLUMN = 'Whenabouts kind';
export const MARKUP_COLUMN = 'Whenabouts markup';

const LIST_ITEM = /"((?:[^"]|"")*)"(?=\s*(?:,|$))|[^,\s][^,]*/g;

export function quoted(text: string): string {
  return `"${text.replaceAll('"', '""')}"`;
}

/** Names in one cell. One that holds a comma is quoted, as a cell would be. */
export function joinNames(names: string[]): string {
  return names.map((name) => (/[,"]/.test(name) ? quoted(name) : name)).join(', ');
}

export function splitNames(cell: string): string[] {
  return Array.from(cell.matchAll(LIST_ITEM), ([bare, inner]) => inner?.replaceAll('""', '"') ?? bare);
}
