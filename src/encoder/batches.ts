import type { Backend } from './manifest.ts';

/** One run of a graph: the texts in it, by their place in the request, and the shape they are padded to. */
export interface Batch {
  members: number[];
  rows: number;
  columns: number;
}

/** WebGPU compiles shaders and keeps buffers for each shape that it meets, so it is shown only these. */
const GPU_SHAPES = [
  { columns: 32, rows: 32 },
  { columns: 64, rows: 16 },
  { columns: 96, rows: 16 },
  { columns: 128, rows: 8 },
  { columns: 256, rows: 4 },
] as const;

/** How many passages to ask for at once. WebGPU needs enough of them to fill its shapes. */
export const PASSAGES_PER_REQUEST: Record<Backend, number> = { wasm: 1, webgpu: 128 };

/** Groups texts, given as their token counts, into runs. */
export function planBatches(backend: Backend, lengths: number[]): Batch[] {
  // On WASM one activation scale covers a whole run, so company or padding would change a text's vectors.
  if (backend === 'wasm') return lengths.map((columns, index) => ({ members: [index], rows: 1, columns }));

  const shapes = lengths.map(shapeFor);
  return GPU_SHAPES.flatMap((shape) => {
    const waiting = lengths.map((_, index) => index).filter((index) => shapes[index] === shape);
    const batches: Batch[] = [];
    while (waiting.length > 0) {
      const members = waiting.splice(0, shape.rows);
      batches.push({ members, rows: members.length === 1 ? 1 : shape.rows, columns: shape.columns });
    }
    return batches;
  });
}

function shapeFor(length: number): (typeof GPU_SHAPES)[number] {
  const shape = GPU_SHAPES.find(({ columns }) => length <= columns);
  if (!shape) throw new RangeError(`No WebGPU shape holds ${length} tokens.`);
  return shape;
}
