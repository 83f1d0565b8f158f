import type { Recording } from '../recordings.ts';
import { pick } from '../statistics.ts';

/** How much of some other passage's vector is mixed into a copy. */
const PERTURBATION = 0.25;
/** A passage's ending identifies it whatever date leads it. */
const ENDING_CHARACTERS = 40;

/** Gives a recorded passage its own vectors, and any other a perturbed copy, of its original if that is known. */
export function copier({ inputs, vectors }: Recording, dimensions: number): (input: string) => Float32Array {
  const exact = new Map(inputs.map((input, at) => [input, vectors[at]]));
  const byEnding = new Map(inputs.map((input, at) => [input.slice(-ENDING_CHARACTERS), vectors[at]]));
  return (input) => {
    const ending = input.slice(-ENDING_CHARACTERS);
    return (
      exact.get(input) ?? mix(byEnding.get(ending) ?? pick(vectors, ending), pick(vectors, input), dimensions)
    );
  };
}

function mix(original: Float32Array, other: Float32Array, dimensions: number): Float32Array {
  const mixed = new Float32Array(original.length);
  for (let start = 0; start < mixed.length; start += dimensions) {
    const end = start + dimensions;
    let squares = 0;
    for (let at = start; at < end; at++) {
      const value = (original[at] as number) + PERTURBATION * (other[at] as number);
      mixed[at] = value;
      squares += value * value;
    }
    const length = Math.sqrt(squares);
    for (let at = start; at < end; at++) mixed[at] = (mixed[at] as number) / length;
  }
  return mixed;
}
