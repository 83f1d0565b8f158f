import type { WallClock } from '../../../diary/when.ts';
import type { Draft, OrderQuestion, Reading, Remark, TableGuess } from '../../../formats/types.ts';
import type { Fate, Step } from './plan.ts';

const EXAMPLES_SHOWN = 3;
const EXAMPLE_CHARS = 600;
const REMARKS_SHOWN = 500;

/** The first few of a list that may be long. */
export interface Remarks {
  count: number;
  shown: Remark[];
}

export type Example = Pick<Draft, 'when' | 'title' | 'text' | 'markup' | 'place' | 'author' | 'tags'>;

export interface ImportPreview {
  name: string;
  formats: string[];
  counts: Record<Fate, number>;
  /** These describe every entry in the files, new or not. */
  span: { from: WallClock; to: WallClock } | null;
  undated: number;
  journals: string[];
  attachments: { count: number; bytes: number };
  examples: Example[];
  skipped: Remarks;
  warnings: Remarks;
  missing: Remarks;
  question: OrderQuestion | null;
  tables: TableGuess[];
  /** These are the files of an import that was interrupted. */
  isResumed: boolean;
}

export function describe(reading: Reading, steps: Step[]): Omit<ImportPreview, 'name' | 'isResumed'> {
  const fresh = steps.filter(({ fate }) => fate === 'new').map(({ draft }) => draft);
  return { ...describeReading(reading, fresh), counts: countFates(steps) };
}

/** The examples are taken from `fresh`, if it has any. */
export function describeReading(
  reading: Omit<Reading, 'origins'>,
  fresh: Draft[],
): Omit<ImportPreview, 'name' | 'isResumed' | 'counts'> {
  const { drafts } = reading;
  const dates = drafts.flatMap(({ when }) => when ?? []).sort();
  const [from, to] = [dates[0], dates.at(-1)];
  const files = drafts.flatMap(({ attachments }) => attachments);
  return {
    formats: reading.formats.map(({ label }) => label),
    span: from && to ? { from, to } : null,
    undated: drafts.length - dates.length,
    journals: [...new Set(drafts.map(({ journal }) => journal))],
    attachments: { count: files.length, bytes: files.reduce((sum, { file }) => sum + file.size, 0) },
    examples: spreadOver(fresh.length > 0 ? fresh : drafts).map(exampleOf),
    skipped: remarksOf(reading.skipped),
    warnings: remarksOf(reading.warnings),
    missing: remarksOf(reading.missing),
    question: reading.question,
    tables: reading.tables,
  };
}

function countFates(steps: Step[]): Record<Fate, number> {
  const counts = { new: 0, changed: 0, present: 0, edited: 0, trashed: 0, deleted: 0 };
  for (const { fate } of steps) counts[fate] += 1;
  return counts;
}

/** The first, the last and some between. */
function spreadOver(drafts: Draft[]): Draft[] {
  const step = (drafts.length - 1) / (EXAMPLES_SHOWN - 1);
  const positions = new Set(Array.from({ length: EXAMPLES_SHOWN }, (_, index) => Math.round(index * step)));
  return [...positions].flatMap((position) => drafts[position] ?? []);
}

function exampleOf({ when, title, text, markup, place, author, tags }: Draft): Example {
  return { when, title, text: text.slice(0, EXAMPLE_CHARS), markup, place, author, tags };
}

export function remarksOf(remarks: Remark[]): Remarks {
  return { count: remarks.length, shown: remarks.slice(0, REMARKS_SHOWN) };
}
