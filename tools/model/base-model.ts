import type { Calibration } from '../../src/diary/encoding.ts';

export interface BaseFile {
  name: string;
  bytes: number;
  sha256: string;
}

/** The frozen encoder that the adapter was trained on. */
export const BASE_MODEL = {
  repository: 'intfloat/e5-small-v2',
  revision: 'ffb93f3bd4047442299a41ebb6fa998a38507c52',
  licence: 'MIT',
  languages: ['en'],
  prefixes: { query: 'query: ', passage: 'passage: ' },
  layers: 12,
  heads: 12,
  normEpsilon: 1e-12,
  weights: {
    name: 'model.safetensors',
    bytes: 133_466_304,
    sha256: '45bfa60070649aae2244fbc9d508537779b93b6f353c17b0f95ceccb1c5116c1',
  },
  tokenizer: {
    name: 'tokenizer.json',
    bytes: 711_396,
    sha256: 'd241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66',
  },
};

export const DIMENSIONS = 384;

export const CALIBRATION: Calibration = {
  unrelated: {
    query: { mean: 0.77, deviation: 0.02 },
    residual: { mean: 0, deviation: 0.03 },
    passage: { mean: 0.83, deviation: 0.02 },
  },
  tokens: { unrelated: 0.15, sameWord: 0.45, most: 0.55 },
};

/** Three times a usual passage. Text beyond it is still found by keyword. */
export const MAX_TOKENS = 256;
