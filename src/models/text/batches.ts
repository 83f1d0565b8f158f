import { clamp } from 'es-toolkit';
import type { Backend } from '../status.ts';

/** One run of a graph: the texts in it, by their place in the request, and the length they are padded to. */
export interface Batch {
  members: number[];
  columns: number;
}

/** WebGPU compiles other shaders for lengths that its vectors and tiles do not divide. */
const COLUMN_STEP = 16;
/** Attention over fewer tokens takes one more dispatch a layer. */
const LEAST_COLUMNS = 32;
/** How long a run may keep the GPU from drawing the page. */
const RUN_MS = { typing: 16, idle: 60 };
const RUN_TOKENS = { least: 256, first: 1536, most: 8192 };

/** How many passages to ask for at once. WebGPU needs enough of them to find texts of like length. */
export const PASSAGES_PER_REQUEST: Record<Backend, number> = { wasm: 1, webgpu: 128 };

export function columnsFor(backend: Backend, length: number): number {
  return backend === 'wasm' ? length : Math.max(LEAST_COLUMNS, Math.ceil(length / COLUMN_STEP) * COLUMN_STEP);
}

/** Groups texts, given as their token counts, into runs. Each holds as many tokens as are allowed when it is due. */
export function* batchesOf(
  backend: Backend,
  lengths: number[],
  tokensAllowed: () => number,
): Generator<Batch> {
  const columnsOf = (member: number): number => columnsFor(backend, lengths[member] as number);
  const waiting = [...lengths.keys()].sort((a, b) => columnsOf(b) - columnsOf(a));
  while (waiting.length > 0) {
    const columns = columnsOf(waiting[0] as number);
    // On WASM one activation scale covers a whole run, so company would change a text's vectors.
    const rows = backend === 'wasm' ? 1 : Math.max(1, Math.floor(tokensAllowed() / columns));
    const alike = waiting.slice(0, rows).filter((member) => 2 * columnsOf(member) >= columns);
    yield { members: waiting.splice(0, alike.length), columns };
  }
}

/** Learns how many tokens this GPU gets through in the time that a run may take. */
export class RunSize {
  #tokensPerMs = RUN_TOKENS.first / RUN_MS.idle;

  tokens(isTyping: boolean): number {
    return clamp(this.#tokensPerMs * RUN_MS[isTyping ? 'typing' : 'idle'], RUN_TOKENS.least, RUN_TOKENS.most);
  }

  record(tokens: number, ms: number): void {
    const rate = tokens / Math.max(1, ms);
    // A short run is mostly fixed cost, and says nothing against longer ones. One quick run may be luck.
    if (ms > RUN_MS.idle || rate > this.#tokensPerMs)
      this.#tokensPerMs = Math.min(rate, 2 * this.#tokensPerMs);
  }
}
