import { quantizeMatrix } from '../quantize.ts';
import type { Tensors } from '../safetensors.ts';
import type { Weight } from '../weight-files.ts';
import { denseWeights, normWeights } from '../weights.ts';
import { WHISPER } from './source.ts';
import { spectrumWeights } from './spectrum.ts';

/** The table of tokens is too large for one file, so it is cut between its channels. */
export const TOKEN_TABLES = ['tokens.0', 'tokens.1'];

/** One copy serves both to look a token up and to score the next. */
function tokenWeights(whisper: Tensors): Weight[] {
  const { dims, data } = whisper.tensor('decoder.embed_tokens.weight');
  const [tokens = 0, width = 0] = dims;
  const channels = width / TOKEN_TABLES.length;
  return TOKEN_TABLES.flatMap((name, part) => {
    const cut = new Float32Array(tokens * channels);
    for (let token = 0; token < tokens; token++) {
      const start = token * width + part * channels;
      cut.set(data.subarray(start, start + channels), token * channels);
    }
    const { values, scales } = quantizeMatrix({ dims: [tokens, channels], data: cut });
    return [
      { name: `${name}.values`, dims: [channels, tokens], data: values },
      { name: `${name}.scales`, dims: [tokens], data: scales },
    ];
  });
}

/** The weights outside the layers, and then those of each layer. */
export function* whisperWeights(published: Tensors): Generator<Weight[]> {
  const noBias = { dims: [WHISPER.width], data: new Float32Array(WHISPER.width) };
  const whisper: Tensors = {
    tensor: (name) => (name.endsWith('k_proj.bias') ? noBias : published.tensor(`model.${name}`)),
  };
  const attention = (name: string, from: string): Weight[] => [
    ...normWeights(whisper, `${name}.norm`, `${from}_layer_norm`),
    ...denseWeights(whisper, `${name}.query`, [`${from}.q_proj`]),
    ...denseWeights(whisper, `${name}.kv`, [`${from}.k_proj`, `${from}.v_proj`]),
    ...denseWeights(whisper, `${name}.mix`, [`${from}.out_proj`]),
  ];
  const layerOf = (half: string, layer: number): Weight[] => {
    const [name, from] = [`${half}.${layer}`, `${half}.layers.${layer}`];
    return [
      ...attention(`${name}.own`, `${from}.self_attn`),
      ...(half === 'decoder' ? attention(`${name}.sound`, `${from}.encoder_attn`) : []),
      ...normWeights(whisper, `${name}.up.norm`, `${from}.final_layer_norm`),
      ...denseWeights(whisper, `${name}.up`, [`${from}.fc1`]),
      ...denseWeights(whisper, `${name}.down`, [`${from}.fc2`]),
    ];
  };

  const halves = ['encoder', 'decoder'];
  yield [
    ...spectrumWeights(),
    ...['conv1', 'conv2'].flatMap((name) => normWeights(whisper, name, `encoder.${name}`)),
    ...halves.flatMap((half) => [
      { name: `${half}.positions`, ...whisper.tensor(`${half}.embed_positions.weight`) },
      ...normWeights(whisper, `${half}.norm`, `${half}.layer_norm`),
    ]),
    ...tokenWeights(whisper),
  ];
  for (let layer = 0; layer < WHISPER.layers; layer++) yield halves.flatMap((half) => layerOf(half, layer));
}
