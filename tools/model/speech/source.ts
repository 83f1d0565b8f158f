export const WHISPER = {
  repository: 'openai/whisper-base',
  revision: 'e37978b90ca9030d5170a5c07aadb050351a65bb',
  licence: 'Apache-2.0',
  /** Of the encoder, and of the decoder. */
  layers: 6,
  width: 512,
  heads: 8,
  normEpsilon: 1e-5,
  weights: {
    name: 'model.safetensors',
    bytes: 290_403_936,
    sha256: '07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b',
  },
  tokenizer: {
    name: 'tokenizer.json',
    bytes: 2_480_466,
    sha256: '27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566',
  },
};
