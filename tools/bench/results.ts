import type { GpuSupport } from '../../src/models/device/gpu.ts';
import type { Filled } from './page/fill.ts';
import type { GpuTally } from './page/gpu-tally.ts';
import type { PeerType } from './transformers.ts';

/** What is compared between subjects. */
export interface Figures {
  queryMs: number;
  openMs: number;
  memoryBytes: number;
}

export interface Failure {
  problem: string;
}

export interface Building extends Filled {
  /** Reading the file, storing the entries and indexing them by keyword. */
  importMs: number;
  /** Every IndexedDB file of the profile, the diary's included. */
  databaseBytes: number;
}

export interface Saving {
  saveMs: number;
  embeddedByRestarts: number;
  /** For an edit that changes one passage of a long entry. */
  embeddedByEdit: number;
}

/** Percentiles are the 95th. */
export interface Typing {
  /** The median over the queries of the WASM encoder's time. */
  encoderMs: number;
  /** Until the first results that are ranked with the query's vectors, and until they are ranked by every signal. */
  keyToPaintMs: number;
  keyToFullPaintMs: number;
  /** `keyToPaintMs` over twice `encoderMs`. */
  shareOfAllowance: number;
  keyToPaintWhileIndexingMs: number;
  /** Tasks over 50 ms on the page while typing during indexing. */
  longTasks: number;
}

export interface SizeResult {
  size: number;
  building: Building;
  ours: Figures;
  /** Measured at the largest size only. */
  locked: (Figures & { unlockMs: number }) | null;
  orama: Figures | Failure;
  saving: Saving;
  typing: Typing;
}

export interface Throughput {
  threads: number;
  passagesPerSecond: number;
  /** At the batch size that suits it best. */
  peerPassagesPerSecond: number;
  peerBatchSize: number;
}

export interface GpuResult extends Throughput {
  adapter: Exclude<GpuSupport, { kind: 'none' }>;
  /** The peer's. Ours is float16 too where the adapter has it. */
  dtype: PeerType;
  sourcePassages: number;
  /** For one passage. A run of many has the same dispatches. */
  run: GpuTally;
  peerRun: GpuTally;
}

export interface EncoderResult extends Throughput {
  queryMs: Record<string, number>;
  longestRunMs: number;
  /** The most that indexing added to the encoding of any query. */
  longestWaitMs: number;
}

/** Medians, on WASM, through the whole engine. */
export interface ReadingResult {
  checkMs: number;
  tenPassagesMs: number;
}

/** The time of a save is the median, and a slow one the 95th percentile. */
export interface SavesBesideImport {
  aloneMs: number;
  duringMs: number;
  slowDuringMs: number;
  importMs: number;
}

export interface ImportResult {
  /** For the same 10,000 notes. */
  previewMs: Record<'jsonLines' | 'zip' | 'folder', number>;
  sameTab: SavesBesideImport;
  otherTab: SavesBesideImport;
}

export interface LinkedFigures {
  linkMs: number;
  /** With nothing changed. */
  rescanMs: number;
  rescanReads: number;
  /** From a change to one file until a search finds it. */
  editMs: number;
}

/** For 1,000 notes and for 10,000. */
export type LinkedResult = Record<'small' | 'large', LinkedFigures>;

export interface Results {
  setting: Record<'texts' | 'processor' | 'chromium' | 'orama' | 'transformers', string>;
  firstScreenScriptBytes: number;
  encoder: EncoderResult;
  reading: ReadingResult;
  sizes: SizeResult[];
  imports: ImportResult;
  linked: LinkedResult;
}

export function hasFailed<T extends object>(outcome: T | Failure): outcome is Failure {
  return 'problem' in outcome;
}
