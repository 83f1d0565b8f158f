import type { Searchable } from '../../diary/annexes.ts';
import { timeOf } from '../../diary/when.ts';
import { ID_COLUMN, joinNames, KIND_COLUMN, MARKUP_COLUMN, quoted } from '../own-csv.ts';
import { transcriptsInWords } from '../own-transcript.ts';
import { guardFormula } from '../text/formulas.ts';

const COLUMNS: Record<string, (memory: Searchable) => string | null | undefined> = {
  Date: ({ when }) => when?.slice(0, 10),
  Time: ({ when }) => timeOf(when),
  Title: ({ title }) => title,
  Text: ({ text }) => text,
  Journal: ({ journal }) => journal,
  Place: ({ place }) => place?.name,
  Latitude: ({ place }) => place?.latitude?.toString(),
  Longitude: ({ place }) => place?.longitude?.toString(),
  Author: ({ author }) => author,
  People: ({ people }) => joinNames(people),
  Tags: ({ tags }) => joinNames(tags),
  Starred: ({ starred }) => (starred ? 'yes' : ''),
  Attachments: ({ attachments }) => attachments.map(({ name }) => name).join(', '),
  [ID_COLUMN]: ({ id }) => id,
  [KIND_COLUMN]: ({ kind }) => kind,
  [MARKUP_COLUMN]: ({ markup }) => markup ?? 'markdown',
  Transcripts: (memory) =>
    transcriptsInWords(memory)
      .map(({ heading, words }) => `${heading} ${words}`)
      .join('\n'),
};

/** The byte order mark tells Excel that the file is UTF-8. */
export const CSV_HEADER = `\ufeff${Object.keys(COLUMNS).join(',')}\r\n`;

export function csvRowOf(memory: Searchable): string {
  const cells = Object.values(COLUMNS).map((valueOf) => guardFormula(valueOf(memory) ?? ''));
  return `${cells.map(quoted).join(',')}\r\n`;
}
