import { findOrder } from '../../../formats/dates/order.ts';
import { whyLeftOut } from '../../../formats/notebook/notebook.ts';
import type { OrderQuestion, Remark } from '../../../formats/types.ts';
import { describeReading, type ImportPreview } from '../import/preview.ts';
import { type Following, planNotes } from './follow.ts';
import type { Arrival, Scan } from './scan.ts';

/** Why each file of a folder that is no note is none, hidden ones aside. */
function skippedIn({ listing, folder, passed, faults }: Scan): Remark[] {
  const leftOut = [...listing.files.keys(), ...listing.others].flatMap((where) => {
    const why = whyLeftOut(where, folder.notebook);
    if (why) return { where, why };
    return listing.files.has(where) ? [] : { where, why: 'It is not a note, a picture or a PDF.' };
  });
  return [
    ...[...listing.gaps, ...faults].map(([where, why]) => ({ where, why })),
    ...passed.map(({ path, why }) => ({ where: path, why })),
    ...leftOut,
  ];
}

/** It stays on show once it is answered, so that the answer can be changed. */
function questionAbout({ listing }: Scan, arrivals: Arrival[]): OrderQuestion | null {
  const found = findOrder(
    arrivals.flatMap(({ openDates }) => openDates),
    false,
  );
  const isAsked = typeof found !== 'string' && arrivals.some(({ needsOrder }) => needsOrder);
  return isAsked ? { where: listing.name, examples: found } : null;
}

/** What linking a folder would bring. `present` are entries that its notes take the place of. */
export async function previewFolder(scan: Scan, following: Following): Promise<ImportPreview> {
  await scan.readSettings();
  const notes = await scan.read('note', scan.wanted('note'));
  const arrivals = [
    ...notes,
    ...(await scan.read('loose', scan.wanted('loose', notes), { isPreview: true })),
  ];
  const { placements, editedCount } = await planNotes(arrivals, [], following);
  const drafts = arrivals.flatMap(({ notes }) => notes.map(({ draft }) => draft));
  const present = placements.flatMap(({ targets }) => targets.filter(Boolean)).length;
  const reading = {
    drafts,
    formats: [...new Set(arrivals.flatMap(({ formats }) => formats))],
    skipped: skippedIn(scan),
    warnings: arrivals.flatMap(({ warnings }) => warnings),
    missing: arrivals.flatMap(({ missing }) => missing),
    question: questionAbout(scan, arrivals),
    tables: [],
  };
  const written = drafts.filter(({ text }) => text !== '');
  const described = describeReading(reading, written);
  const apps = scan.folder.notebook.apps.map(({ app }) => (app === 'logseq' ? 'Logseq' : 'Obsidian'));
  return {
    ...described,
    name: scan.listing.name,
    formats: [...new Set([...apps, ...described.formats])],
    journals: [],
    counts: {
      new: drafts.length - present,
      present,
      edited: editedCount,
      changed: 0,
      trashed: 0,
      deleted: 0,
    },
    isResumed: false,
  };
}
