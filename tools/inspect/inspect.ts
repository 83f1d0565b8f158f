import { openAsBlob } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { messageOf } from '../../src/base/errors.ts';
import { dayOf, timeOf } from '../../src/diary/when.ts';
import { readImport } from '../../src/formats/read-import.ts';
import type { Draft, InputFile, ReadOptions, Remark } from '../../src/formats/types.ts';

interface InspectedMemory {
  date: string | null;
  time: string | null;
  title: string | null;
  text: string;
  place: string | null;
  people: string[];
  tags: string[];
}

export interface Inspection {
  result:
    | { format: string; memories: InspectedMemory[]; skipped: Remark[] }
    | { ask: 'day-month-order' }
    | { error: string };
  /** What the app's preview would also point out. */
  notes: string[];
}

/** What importing a file or a folder would give. */
export async function inspect(path: string, options: ReadOptions = {}): Promise<Inspection> {
  try {
    return await inspectFiles(await filesAt(path, basename(path)), options);
  } catch (error) {
    const isAbsent = (error as NodeJS.ErrnoException).code === 'ENOENT';
    return {
      result: { error: isAbsent ? `There is no file or folder at ${path}.` : messageOf(error) },
      notes: [],
    };
  }
}

async function inspectFiles(files: InputFile[], options: ReadOptions): Promise<Inspection> {
  const { formats, drafts, skipped, warnings, missing, question } = await readImport(files, options);
  if (question && !options.dayOrder) {
    const notes = question.examples.map(
      ({ written, dayFirst, monthFirst }) =>
        `${question.where}: “${written}” is ${dayFirst} or ${monthFirst}.`,
    );
    return {
      result: { ask: 'day-month-order' },
      notes: [...notes, 'Say which with --order day-first or --order month-first.'],
    };
  }
  return {
    result: { format: formats.map(({ id }) => id).join('+'), memories: drafts.map(summarise), skipped },
    notes: [
      ...warnings.map(({ where, why }) => `${where}: ${why}`),
      ...missing.map(({ where, why }) => `${where}: the attachment “${why}” is missing.`),
    ],
  };
}

function summarise({ when, title, text, place, people, tags, author, kind }: Draft): InspectedMemory {
  return {
    date: dayOf(when),
    time: timeOf(when),
    title,
    // Where a photo goes means nothing without the photo.
    text: text.replace(/!\[[^\]]*\]\(attachment:draft-\d+\)\n{0,2}/g, '').trim(),
    place: place?.name || null,
    people: kind === 'message' && author ? [...new Set([author, ...people])] : people,
    tags,
  };
}

async function openWhole(location: string, size: number): Promise<Blob> {
  const blob = await openAsBlob(location);
  // Node 20 keeps only the low 32 bits of a file's size, and the rest would look like a cut-off file.
  if (blob.size < size)
    throw new Error(
      `${basename(location)} is over 4 GB, more than this version of Node can open. The app can import it.`,
    );
  return blob;
}

async function filesAt(location: string, path: string): Promise<InputFile[]> {
  const found = await stat(location);
  if (!found.isDirectory())
    return found.isFile() ? [{ path, blob: await openWhole(location, found.size) }] : [];
  const groups: InputFile[][] = [];
  for (const child of await readdir(location, { withFileTypes: true })) {
    // A link can lead in a circle, and browsers do not follow one either.
    if (!child.isSymbolicLink())
      groups.push(await filesAt(join(location, child.name), `${path}/${child.name}`));
  }
  return groups.flat();
}
