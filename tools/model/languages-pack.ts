import type { PackPlan } from './builder.ts';
import { sourceOf } from './download.ts';
import { type EncoderRecipe, planEncoderPack } from './text-pack.ts';

/** It has e5-small-v2's layers and widths, so the same graph is built for both. */
export const MULTILINGUAL = {
  repository: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
  revision: 'e8f8c211226b894fcb81acc59f3b34ba3efd5f42',
  licence: 'Apache-2.0',
  languages: (
    'ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr ms my nb nl ' +
    'pl pt ro ru sk sl sq sr sv th tr uk ur vi zh'
  ).split(' '),
  prefixes: { query: '', passage: '' },
  weights: {
    name: 'model.safetensors',
    bytes: 470_641_600,
    sha256: 'eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b',
  },
  tokenizer: {
    name: 'tokenizer.json',
    bytes: 9_081_518,
    sha256: '2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8',
  },
};

const LANGUAGES: EncoderRecipe = {
  task: 'multilingual-encoder',
  name: 'multilingual-minilm',
  filePrefix: 'languages-',
  model: MULTILINGUAL,
  calibration: {
    unrelated: {
      query: { mean: 0.17, deviation: 0.09 },
      residual: { mean: 0, deviation: 0.08 },
      passage: { mean: 0.3, deviation: 0.11 },
    },
    tokens: { unrelated: 0.17, sameWord: 0.45, most: 0.6 },
  },
  // WebGPU looks words up in one tensor, and this table is four times the largest file.
  hasGpuGraph: false,
  sourceIn: (source) => sourceOf(MULTILINGUAL, source),
};

export function planLanguagesPack(trainedDir: string): Promise<PackPlan> {
  return planEncoderPack(LANGUAGES, trainedDir);
}
