import { RECORDED_PASSAGES } from './recordings.ts';
import {
  type Figures,
  type GpuResult,
  hasFailed,
  type ImportResult,
  type LinkedResult,
  type ReadingResult,
  type Results,
  type SavesBesideImport,
  type SizeResult,
} from './results.ts';
import {
  comparison,
  gpuTargets,
  importTargets,
  linkedTargets,
  readingTarget,
  type Target,
  targetsOf,
} from './targets.ts';

type Cell = number | string | null;

const peer =
  (key: keyof Figures, unit = 1): ((result: SizeResult) => Cell) =>
  ({ orama }) =>
    hasFailed(orama) ? 'failed' : orama[key] / unit;

const ROWS: Record<string, (result: SizeResult) => Cell> = {
  'query, ms': ({ ours }) => ours.queryMs,
  'query, locked, ms': ({ locked }) => locked?.queryMs ?? null,
  'query, Orama, ms': peer('queryMs'),
  'open, ms': ({ ours }) => ours.openMs,
  'open, locked, ms': ({ locked }) => locked?.openMs ?? null,
  'open, Orama, ms': peer('openMs'),
  'checking the passphrase, ms': ({ locked }) => locked?.unlockMs ?? null,
  'memory, MB': ({ ours }) => ours.memoryBytes / 1e6,
  'memory, Orama, MB': peer('memoryBytes', 1e6),
  'import, s': ({ building }) => building.importMs / 1000,
  'storing vectors, s': ({ building }) => building.storeMs / 1000,
  'upkeep, ms': ({ building }) => building.upkeepMs,
  'longest slice of upkeep, ms': ({ building }) => building.longestUpkeepSliceMs,
  'saving an entry, ms': ({ saving }) => saving.saveMs,
  'index, kB a passage': ({ building }) => building.indexBytes / building.passages / 1000,
  'database files with the diary, kB a passage': ({ building }) =>
    building.databaseBytes / building.passages / 1000,
  'key to first paint, 95th percentile, ms': ({ typing }) => typing.keyToPaintMs,
  'the same while indexing, ms': ({ typing }) => typing.keyToPaintWhileIndexingMs,
  'key to the full ranking, 95th percentile, ms': ({ typing }) => typing.keyToFullPaintMs,
};

function format(cell: Cell): string {
  if (typeof cell !== 'number') return cell ?? '–';
  return cell.toLocaleString('en', { maximumSignificantDigits: 3 });
}

function table(head: Cell[], rows: Cell[][]): string {
  const lines = [head, head.map(() => '---'), ...rows];
  return lines.map((cells) => `| ${cells.map(format).join(' | ')} |`).join('\n');
}

function notes(results: Results): string[] {
  const { setting, encoder, sizes } = results;
  const failures = sizes.flatMap(({ size, orama }) =>
    hasFailed(orama) ? `Orama failed at ${format(size)} passages (${orama.problem}).` : [],
  );
  return [
    `Texts: ${setting.texts}. Beyond the first ${format(RECORDED_PASSAGES)} passages, vectors are perturbed copies of real ones.`,
    `${setting.processor}; Chromium ${setting.chromium}; Orama ${setting.orama}; Transformers.js ${setting.transformers}.`,
    `On WASM with ${encoder.threads} cores, Whenabouts indexes ${format(encoder.passagesPerSecond)} passages a second, and ` +
      `Transformers.js embeds ${format(encoder.peerPassagesPerSecond)} in batches of ${encoder.peerBatchSize}.`,
    `A query takes the encoder ${format(sizes.at(-1)?.typing.encoderMs ?? null)} ms.`,
    readingNote(results.reading),
    ...failures,
    `Orama is compared at ${format(comparison(results)?.size ?? 'no size of')} passages.`,
  ];
}

function targetTable(targets: Target[]): string {
  const rows = targets.map(({ name, value, bound, limit, holds }) => [
    name,
    value,
    `${bound} ${format(limit)}`,
    holds ? 'yes' : '**no**',
  ]);
  return table(['measure', 'found', 'target', 'holds'], rows);
}

function importTable({ previewMs, sameTab, otherTab }: ImportResult): string {
  const saves = (tab: string, saving: SavesBesideImport): Cell[][] => [
    [`saving in ${tab}, alone`, saving.aloneMs],
    ['the same during an import', saving.duringMs],
    ['its 95th percentile', saving.slowDuringMs],
    ['that import', saving.importMs],
  ];
  return table(
    ['importing', 'ms'],
    [
      ['preview of 10,000 notes, JSON Lines', previewMs.jsonLines],
      ['the same, ZIP', previewMs.zip],
      ['the same, folder', previewMs.folder],
      ...saves('the same tab', sameTab),
      ...saves('another tab', otherTab),
    ],
  );
}

function linkedTable({ small, large }: LinkedResult): string {
  return table(
    ['a linked folder, ms', '1,000 notes', '10,000 notes'],
    [
      ['the first link', small.linkMs, large.linkMs],
      ['a rescan with no change', small.rescanMs, large.rescanMs],
      ['an edit, until it is found', small.editMs, large.editMs],
    ],
  );
}

/** The results as Markdown. */
export function report(results: Results): string {
  const { sizes } = results;
  const figures = Object.entries(ROWS).map(([name, read]) => [name, ...sizes.map(read)]);
  return [
    notes(results).join('\n'),
    table(['passages', ...sizes.map(({ size }) => size)], figures),
    targetTable(targetsOf(results)),
    importTable(results.imports),
    linkedTable(results.linked),
  ].join('\n\n');
}

function readingNote({ checkMs, tenPassagesMs }: ReadingResult): string {
  return `The reader checks a query in ${format(checkMs)} ms, and ten passages are indexed in ${format(tenPassagesMs)} ms.`;
}

export function reportReading(reading: ReadingResult): string {
  return [readingNote(reading), targetTable([readingTarget(reading)])].join('\n\n');
}

export function reportGpu(gpu: GpuResult): string {
  const { adapter, passagesPerSecond, sourcePassages, run, peerRun } = gpu;
  const note =
    adapter.kind === 'software'
      ? 'This browser has only a software adapter. The counts are its own, and **the speed of a real GPU is unmeasured**.'
      : `At this pace, the ${format(sourcePassages)} passages of the texts take ${format(sourcePassages / passagesPerSecond)} s.`;
  const figures = table(
    [
      `WebGPU, ${adapter.kind}, ${gpu.dtype}`,
      'Whenabouts',
      `Transformers.js, batches of ${gpu.peerBatchSize}`,
    ],
    [
      ['passages a second', passagesPerSecond, gpu.peerPassagesPerSecond],
      ['dispatches in one run', run.dispatches, peerRun.dispatches],
      ['bytes read back for one passage', run.bytesReadBack, peerRun.bytesReadBack],
    ],
  );
  return [note, figures, targetTable(gpuTargets(gpu))].join('\n\n');
}

export function reportLinked(linked: LinkedResult): string {
  return [targetTable(linkedTargets(linked)), linkedTable(linked)].join('\n\n');
}

export function reportImports(imports: ImportResult): string {
  return [targetTable(importTargets(imports)), importTable(imports)].join('\n\n');
}
