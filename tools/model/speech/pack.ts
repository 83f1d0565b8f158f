import { setImmediate } from 'node:timers/promises';
import type { ModelFile } from '../../../src/models/manifest.ts';
import type { SpeechManifest } from '../../../src/models/speech/manifest.ts';
import { TOKENS } from '../../../src/models/speech/tokens.ts';
import { type BuiltPack, describe, type PackPlan, readTrained } from '../builder.ts';
import { type BaseSource, obtain, sourceOf } from '../download.ts';
import { sha256 } from '../files.ts';
import { Safetensors } from '../safetensors.ts';
import { builtFile, packWeights, type Weight } from '../weight-files.ts';
import { buildSpeechGraphs } from './graphs.ts';
import { WHISPER } from './source.ts';
import { whisperWeights } from './weights.ts';

/** Raise it with any change that alters the files built. It is part of the pack's id. */
const BUILDER_VERSION = 2;
/** What `model/speech-check.pcm` says. */
const CHECK_WORDS = 'The garden is green';

interface PublishedTokenizer {
  added_tokens: { id: number; content: string }[];
  model: object;
}

export async function planSpeechPack(trainedDir: string): Promise<PackPlan> {
  const check = await readTrained(trainedDir, 'speech-check.pcm');
  return { ingredients: [BUILDER_VERSION, WHISPER, sha256(check)], build: (source) => build(check, source) };
}

async function build(check: Uint8Array, common: BaseSource): Promise<BuiltPack> {
  const { repository, revision, licence, layers, width } = WHISPER;
  const report = (line: string): void => common.report(`${repository}: ${line}`);
  const source = sourceOf(WHISPER, { ...common, report });
  const tokenizer = JSON.parse((await obtain(WHISPER.tokenizer, source)).toString()) as PublishedTokenizer;
  const published = new Safetensors(WHISPER.weights.name, await obtain(WHISPER.weights, source));
  const groups: Weight[][] = [];
  for (const group of whisperWeights(published)) {
    report(`Converting: ${Math.round((100 * groups.length) / layers)}%`);
    groups.push(group);
    // A server that is building must go on answering.
    await setImmediate();
  }

  const { files, tensors } = packWeights({ speech: groups.flat() });
  const weights = files.map(describe);
  function keep(extension: string, content: Uint8Array): ModelFile {
    const file = builtFile('speech', extension, content);
    files.push(file);
    return describe(file);
  }
  const keepGraph = (content: Uint8Array): ModelFile => keep('onnx', content);
  // Tokens are only ever turned into text, which needs no merges.
  const model = { ...tokenizer.model, merges: [] };
  const spelling = { ...tokenizer, added_tokens: [], post_processor: null, model };
  const manifest: Omit<SpeechManifest, 'version' | 'recipe'> = {
    task: 'speech',
    id: `speech-${sha256(JSON.stringify([BUILDER_VERSION, WHISPER])).slice(0, 12)}`,
    base: { repository, revision, licence },
    languages: tokenizer.added_tokens
      .filter(({ id }) => id >= TOKENS.firstLanguage && id < TOKENS.translate)
      .map(({ content }) => content.slice(2, -2)),
    width,
    tokenizer: keep('json', Buffer.from(JSON.stringify(spelling))),
    check: { sound: keep('bin', check), words: CHECK_WORDS },
    graphs: {
      wasm: buildSpeechGraphs('wasm', tensors, keepGraph),
      webgpu: buildSpeechGraphs('webgpu', tensors, keepGraph),
    },
    weights,
  };
  return { manifest, files };
}
