import type { Backend } from '../status.ts';

/** One run of a graph: the texts in it, by their place in the request, and the shape they are padded to. */
export interface Batch {
  members: number[];
  rows: number;
  columns: number;
}

/** WebGPU compiles shaders and keeps buffers for the shapes that it meets, so it is shown only these. */
export const GPU_COLUMNS = [32, 64, 96, 128, 256];
export const GPU_ROWS = [16, 4, 1];
/** Bounds the longest run, which is what a search may have to wait for. */
const MAX_TOKENS_PER_RUN = 1536;

/**
 * How many passages to ask for at once. WebGPU needs enough of them to fill its shapes. A query still waits
 * for one run at most, since the queue lets it in between two runs of a request.
 */
export const PASSAGES_PER_REQUEST: Record<Backend, number> = { wasm: 4, webgpu: 128 };

/** Groups texts, given as their token counts, into runs. */
export function planBatches(backend: Backend, lengths: number[]): Batch[] {
  // On WASM one activation scale covers a whole run, so company or padding would change a text's vectors.
  if (backend === 'wasm') return lengths.map((columns, index) => ({ members: [index], rows: 1, columns }));

  const widths = lengths.map(columnsFor);
  return GPU_COLUMNS.flatMap((columns) => {
    const waiting = [...widths.keys()].filter((index) => widths[index] === columns);
    const batches: Batch[] = [];
    while (waiting.length > 0) {
      const rows = rowsFor(waiting.length, columns);
      batches.push({ members: waiting.splice(0, rows), rows, columns });
    }
    return batches;
  });
}

function columnsFor(length: number): number {
  const columns = GPU_COLUMNS.find((width) => length <= width);
  if (columns === undefined) throw new RangeError(`No WebGPU shape holds ${length} tokens.`);
  return columns;
}

/** The tallest shape that would be at least half full. */
function rowsFor(texts: number, columns: number): number {
  return GPU_ROWS.find((rows) => rows <= 2 * texts && rows * columns <= MAX_TOKENS_PER_RUN) ?? 1;
}
