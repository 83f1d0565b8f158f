import {
  type Figures,
  type GpuResult,
  hasFailed,
  type ImportResult,
  type LinkedResult,
  type ReadingResult,
  type Results,
  type SizeResult,
} from './results.ts';

/** Above 1 means that Whenabouts is ahead. They are null if Orama failed at every size. */
export type Ratios = Record<'query' | 'open' | 'memory', number | null> &
  Record<'indexing' | 'typing', number>;

export interface Target {
  name: string;
  value: number | null;
  bound: 'at least' | 'at most';
  limit: number;
  holds: boolean;
}

/** Time and memory may grow this much faster than the diary: elevenfold for ten times the passages. */
const GROWTH_ALLOWANCE = 1.1;
/** Up to this size, a diary is held to the small one's bound on queries. */
const SMALL_DIARY = 1000;

const GROWING: Record<string, (result: SizeResult) => number> = {
  query: ({ ours }) => ours.queryMs,
  open: ({ ours }) => ours.openMs,
  memory: ({ ours }) => ours.memoryBytes,
  import: ({ building }) => building.importMs,
  'storing vectors': ({ building }) => building.storeMs,
  upkeep: ({ building }) => building.upkeepMs,
};

/** The largest size that Orama survived. */
export function comparison({ sizes }: Results): (SizeResult & { orama: Figures }) | undefined {
  return sizes.findLast((result): result is SizeResult & { orama: Figures } => !hasFailed(result.orama));
}

export function ratiosOf(results: Results): Ratios {
  const compared = comparison(results);
  const { typing } = results.sizes.at(-1) as SizeResult;
  const ratio = (key: keyof Figures): number | null =>
    compared ? compared.orama[key] / compared.ours[key] : null;
  return {
    query: ratio('queryMs'),
    open: ratio('openMs'),
    memory: ratio('memoryBytes'),
    indexing: results.encoder.passagesPerSecond / results.encoder.peerPassagesPerSecond,
    typing: typing.encoderMs / typing.keyToPaintMs,
  };
}

/** Null on a software adapter, whose speed says nothing of a GPU's. */
export function gpuIndexingRatio({
  adapter,
  passagesPerSecond,
  peerPassagesPerSecond,
}: GpuResult): number | null {
  return adapter.kind === 'hardware' ? passagesPerSecond / peerPassagesPerSecond : null;
}

function atLeast(name: string, value: number | null, limit: number): Target {
  return { name, value, bound: 'at least', limit, holds: value !== null && value >= limit };
}

function atMost(name: string, value: number, limit: number): Target {
  return { name, value, bound: 'at most', limit, holds: value <= limit };
}

function growthTargets(small: SizeResult, large: SizeResult): Target[] {
  const limit = (GROWTH_ALLOWANCE * large.size) / small.size;
  return [
    ...Object.entries(GROWING).map(([name, read]) =>
      atMost(`growth of ${name}`, read(large) / read(small), limit),
    ),
    atMost('growth of saving an entry', large.saving.saveMs / small.saving.saveMs, 1.5),
  ];
}

function lockTargets({ ours, locked }: SizeResult): Target[] {
  if (!locked) return [];
  return [
    atMost('query, locked over unlocked', locked.queryMs / ours.queryMs, 1.5),
    atMost('open, locked over unlocked', locked.openMs / ours.openMs, 1.5),
  ];
}

function smallDiaryTargets({ size, ours, orama }: SizeResult): Target[] {
  if (size > SMALL_DIARY || hasFailed(orama)) return [];
  return [atLeast(`\`query\` at ${size.toLocaleString('en')} passages`, orama.queryMs / ours.queryMs, 0.7)];
}

export function gpuTargets(gpu: GpuResult): Target[] {
  return [
    atLeast('`indexing` on a real GPU: share of Transformers.js', gpuIndexingRatio(gpu), 0.7),
    atMost('dispatches in one run', gpu.run.dispatches, 200),
  ];
}

export function importTargets({ previewMs, sameTab, otherTab }: ImportResult): Target[] {
  return [
    atMost('saving during an import over alone, same tab', sameTab.duringMs / sameTab.aloneMs, 3),
    atMost('saving during an import over alone, another tab', otherTab.duringMs / otherTab.aloneMs, 3),
    atMost('preview of 10,000 notes, ZIP over JSON Lines', previewMs.zip / previewMs.jsonLines, 3),
    atMost('preview of 10,000 notes, folder over JSON Lines', previewMs.folder / previewMs.jsonLines, 3),
  ];
}

export function linkedTargets({ small, large }: LinkedResult): Target[] {
  return [
    atMost('files read by a rescan with no change', large.rescanReads, 0),
    atMost('that rescan over the first link, 10,000 notes', large.rescanMs / large.linkMs, 0.1),
    atMost('finding an edited note, 10,000 notes over 1,000', large.editMs / small.editMs, 1.5),
  ];
}

export function readingTarget({ checkMs, tenPassagesMs }: ReadingResult): Target {
  return atMost('checking a query over indexing ten passages', checkMs / tenPassagesMs, 1);
}

/** Every target, judged at the largest size, and growth from the size before it. */
export function targetsOf(results: Results): Target[] {
  const ratios = ratiosOf(results);
  const { encoder } = results;
  const [largest, previous] = results.sizes.toReversed() as [SizeResult, SizeResult?];
  const { building, saving, typing } = largest;
  return [
    atLeast('`query`: times as fast as Orama', ratios.query, 20),
    ...results.sizes.flatMap(smallDiaryTargets),
    atLeast('`open`: times as fast as Orama', ratios.open, 10),
    atLeast('`memory`: Orama’s over ours', ratios.memory, 10),
    atLeast('`indexing`: share of Transformers.js', ratios.indexing, 0.65),
    atLeast('`typing`: the encoder’s time over key to first paint', ratios.typing, 0.33),
    atMost('a query’s wait for the encoder, in runs', encoder.longestWaitMs / encoder.longestRunMs, 1),
    atMost('tasks over 50 ms while typing and indexing', typing.longTasks, 0),
    readingTarget(results.reading),
    ...(previous ? growthTargets(previous, largest) : []),
    ...lockTargets(largest),
    atMost('index, kB a passage', building.indexBytes / building.passages / 1000, 5),
    atMost('passages embedded by restarts', saving.embeddedByRestarts, 0),
    atMost('passages embedded by an edit to one', saving.embeddedByEdit, 1),
    atMost('first screen, kB of compressed script', results.firstScreenScriptBytes / 1000, 200),
    ...importTargets(results.imports),
    ...linkedTargets(results.linked),
  ];
}
