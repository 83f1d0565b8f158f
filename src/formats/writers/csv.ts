import type { Memory } from '../../memory/memory.ts';
import { timeOf } from '../../memory/when.ts';
import { ID_COLUMN } from '../own-record.ts';
import { guardFormula } from '../text/formulas.ts';

const COLUMNS: Record<string, (memory: Memory) => string | null | undefined> = {
  Date: ({ when }) => when?.slice(0, 10),
  Time: ({ when }) => timeOf(when),
  Title: ({ title }) => title,
  Text: ({ text }) => text,
  Journal: ({ journal }) => journal,
  Place: ({ place }) => place?.name,
  Latitude: ({ place }) => place?.latitude?.toString(),
  Longitude: ({ place }) => place?.longitude?.toString(),
  Author: ({ author }) => author,
  People: ({ people }) => people.join(', '),
  Tags: ({ tags }) => tags.join(', '),
  Starred: ({ starred }) => (starred ? 'yes' : ''),
  Attachments: ({ attachments }) => attachments.map(({ name }) => name).join(', '),
  [ID_COLUMN]: ({ id }) => id,
};

/** The byte order mark tells Excel that the file is UTF-8. */
export const CSV_HEADER = `\ufeff${Object.keys(COLUMNS).join(',')}\r\n`;

export function csvRowOf(memory: Memory): string {
  const cells = Object.values(COLUMNS).map((valueOf) => guardFormula(valueOf(memory) ?? ''));
  return `${cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(',')}\r\n`;
}
