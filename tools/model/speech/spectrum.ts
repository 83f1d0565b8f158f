import { SAMPLE_RATE } from '../../../src/models/speech/hearing.ts';
import type { Products } from '../products.ts';
import type { Weight } from '../weight-files.ts';

const FRAME = 400;
const HOP = 160;
const BINS = FRAME / 2 + 1;
const BANDS = 80;
const LEAST_POWER = 1e-10;
/** Whisper hears nothing that is more powers of ten than this below the loudest. */
const RANGE = 8;
/** Slaney's mel scale is linear up to a knee, and logarithmic above it. */
const KNEE = { hertz: 1000, mels: 15 };
const LOG_STEP = Math.log(6.4) / 27;

const hertzOf = (mels: number): number =>
  mels < KNEE.mels ? (mels * KNEE.hertz) / KNEE.mels : KNEE.hertz * Math.exp(LOG_STEP * (mels - KNEE.mels));

/** A Fourier transform under a Hann window, cosines and then sines, and triangles of equal area that sum it into bands. */
export function spectrumWeights(): Weight[] {
  const waves = Float32Array.from({ length: 2 * BINS * FRAME }, (_, at) => {
    const [row, turn] = [Math.floor(at / FRAME), (2 * Math.PI * (at % FRAME)) / FRAME];
    return ((1 - Math.cos(turn)) / 2) * (row < BINS ? Math.cos(row * turn) : Math.sin((row - BINS) * turn));
  });
  const top = KNEE.mels + Math.log(SAMPLE_RATE / 2 / KNEE.hertz) / LOG_STEP;
  const edge = (index: number): number => hertzOf((top * index) / (BANDS + 1));
  const bands = Float32Array.from({ length: BANDS * 2 * BINS }, (_, at) => {
    const band = Math.floor(at / (2 * BINS));
    const [low, middle, high] = [edge(band), edge(band + 1), edge(band + 2)];
    const hertz = ((at % BINS) * SAMPLE_RATE) / FRAME;
    const height = Math.min((hertz - low) / (middle - low), (high - hertz) / (high - middle));
    return (2 * Math.max(0, height)) / (high - low);
  });
  return [
    { name: 'spectrum.waves', dims: [2 * BINS, 1, FRAME], data: waves },
    { name: 'spectrum.bands', dims: [BANDS, 2 * BINS], data: bands },
  ];
}

/** Samples [1, 1, N] as Whisper's log-mel spectrogram, [1, BANDS, N / HOP]. */
export function spectrumOf(products: Products, samples: string): string {
  const { graph } = products;
  const apply = (op: string, value: string, number: number): string =>
    graph.op(op, [value, graph.floats([number], [])]);
  const waves = graph.op('Conv', [samples, products.weight('spectrum.waves')], {
    strides: [HOP],
    pads: [FRAME / 2, FRAME / 2 - HOP],
  });
  const power = graph.op('MatMul', [products.weight('spectrum.bands'), graph.op('Mul', [waves, waves])]);
  const level = apply('Mul', graph.op('Log', [apply('Add', power, LEAST_POWER)]), Math.LOG10E);
  const floor = apply('Sub', graph.op('ReduceMax', [level], { axes: [0, 1, 2] }), RANGE);
  const heard = graph.op('Add', [graph.op('Relu', [graph.op('Sub', [level, floor])]), floor]);
  return apply('Add', apply('Div', heard, 4), 1);
}
