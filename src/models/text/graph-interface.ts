/** The inputs and outputs that the builder gives both graphs. B is texts, S tokens and D dimensions. */
export const INPUTS = {
  /** int32 [B, S] */
  ids: 'ids',
  /** int32 [S]: 0, 1, 2… Feeding them keeps shape arithmetic, which WebGPU lacks, out of the graph. */
  positions: 'positions',
  /** float32 [B, 1, S]: 1 on a token and 0 on padding. The WASM graph takes no padding. */
  mask: 'mask',
} as const;

export const OUTPUTS = {
  /** [B, 5, D]: the frozen vector, then the branches. */
  vectors: 'vectors',
  /** [B, 1, 4] */
  gate: 'gate',
  /** [B, S, D]: the frozen token states, less the mean token state. */
  states: 'states',
  /** [B, S, D / 24]: the signs of `states`, packed into whole numbers. */
  signs: 'signs',
} as const;

/** Three whole bytes: the most that a float32 holds exactly. */
export const SIGNS_PER_FLOAT = 24;
