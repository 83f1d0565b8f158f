/** Says whether a passage bears a claim out. */
export const JUDGE = {
  repository: 'google/flan-t5-base',
  revision: '7bcac572ce56db69c1ea7c8af255c5d7c9672fc2',
  licence: 'Apache-2.0',
  layers: 12,
  width: 768,
  heads: 12,
  normEpsilon: 1e-6,
  /** The ids of "yes" and "no", and of the token that the decoder starts from. */
  tokens: { yes: 4273, no: 150, start: 0 },
  weights: {
    name: 'model.safetensors',
    bytes: 990_345_061,
    sha256: '1dfb70afdcedceb9f9fae2f9b68e004ad934361fb35b9b2bd50b45ea90790fc8',
  },
  tokenizer: {
    name: 'tokenizer.json',
    bytes: 2_424_064,
    sha256: 'fe2ebbbbde2985be723e0ce18217853e4020c5e9d35bd07be2c27ab9d3ead57a',
  },
};

/** Picks out the words that answer a question. */
export const FINDER = {
  repository: 'deepset/roberta-base-squad2',
  revision: 'adc3b06f79f797d1c575d5479d6f5efe54a9e3b4',
  licence: 'CC-BY-4.0',
  layers: 12,
  width: 768,
  heads: 12,
  normEpsilon: 1e-5,
  /** RoBERTa counts positions from 2. */
  firstPosition: 2,
  scalesTokens: true,
  outliers: [77, 82, 97, 217, 240, 330, 453, 496, 551, 570, 588, 611, 664, 731, 749],
  weights: {
    name: 'model.safetensors',
    bytes: 496_254_442,
    sha256: 'ac5db66fdcfecb400345d09787b71009d60805ef9883451071669cf951b5e2c7',
  },
  vocabulary: {
    name: 'vocab.json',
    bytes: 898_822,
    sha256: '06b4d46c8e752d410213d9548eb27a54db70fda0319b6271fb8d59dead5e1cab',
  },
  merges: {
    name: 'merges.txt',
    bytes: 456_318,
    sha256: '1ce1664773c50f3e0cc8842619a93edc4624525b728b188a9e0be33b7726adc5',
  },
};
