import { sum } from 'es-toolkit';
import { SAMPLE_RATE } from './hearing.ts';

/** Of the filter, on each side. */
const ZERO_CROSSINGS = 8;
/** An output sample lies at one of this many places between two of the input. */
const PHASES = 64;

/** Takes a stream's next samples, and gives as many at `SAMPLE_RATE` as can be known so far. */
export type Resampler = (samples: Float32Array) => Float32Array;

/** A windowed sinc. Without one, all that lies above 8 kHz would fold down among the words. */
export function resamplerFrom(rate: number): Resampler {
  if (rate === SAMPLE_RATE) return (samples) => samples;
  const stride = rate / SAMPLE_RATE;
  const stretch = Math.max(1, stride);
  const reach = Math.ceil(ZERO_CROSSINGS * stretch);
  const filters = Array.from({ length: PHASES }, (_, phase) => {
    const taps = Array.from({ length: 2 * reach + 1 }, (_, tap) => {
      const angle = Math.PI * (tap - reach - phase / PHASES);
      const sinc = angle === 0 ? 1 : Math.sin(angle / stretch) / (angle / stretch);
      return sinc * (1 + Math.cos(angle / (reach + 1)));
    });
    const gain = sum(taps);
    return Float32Array.from(taps, (tap) => tap / gain);
  });

  let held = new Float32Array(reach);
  let next = 0;
  return (samples) => {
    const input = new Float32Array(held.length + samples.length);
    input.set(held);
    input.set(samples, held.length);
    const output = new Float32Array(Math.max(0, Math.floor((input.length - 2 * reach - next) / stride)));
    for (let at = 0; at < output.length; at++, next += stride) {
      const first = Math.floor(next);
      const filter = filters[Math.floor((next - first) * PHASES)] as Float32Array;
      let value = 0;
      for (let tap = 0; tap < filter.length; tap++)
        value += (filter[tap] as number) * (input[first + tap] as number);
      output[at] = value;
    }
    held = input.slice(Math.floor(next));
    next %= 1;
    return output;
  };
}
