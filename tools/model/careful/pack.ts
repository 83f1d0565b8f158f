import { setImmediate } from 'node:timers/promises';
import type { CarefulManifest } from '../../../src/models/reading/manifest.ts';
import { type BuiltPack, describe, type PackPlan, readCalibration } from '../builder.ts';
import { type BaseSource, obtain, sourceOf } from '../download.ts';
import { sha256 } from '../files.ts';
import type { StoredTensor } from '../onnx.ts';
import { Safetensors, type Tensors } from '../safetensors.ts';
import { type BuiltFile, builtFile, packWeights, type Weight } from '../weight-files.ts';
import { buildFinderGraph, finderTokenizer, finderWeights } from './finder.ts';
import { buildJudgeGraph, judgeTokenizer, judgeWeights } from './judge.ts';
import { FINDER, JUDGE } from './sources.ts';

/** Raise it with any change that alters the files built, or the prompts. It is part of the pack's id. */
const BUILDER_VERSION = 1;
const INGREDIENTS = [BUILDER_VERSION, JUDGE, FINDER];

interface Recipe {
  name: string;
  model: typeof JUDGE | typeof FINDER;
  tokenizer(source: BaseSource): Promise<object>;
  weights(tensors: Tensors): Iterable<Weight[]>;
  graph(tensors: Map<string, StoredTensor>): Uint8Array;
}

const JUDGE_RECIPE: Recipe = {
  name: 'judge',
  model: JUDGE,
  tokenizer: async (source) => judgeTokenizer(await obtain(JUDGE.tokenizer, source)),
  weights: judgeWeights,
  graph: buildJudgeGraph,
};

const FINDER_RECIPE: Recipe = {
  name: 'finder',
  model: FINDER,
  tokenizer: async (source) =>
    finderTokenizer(await obtain(FINDER.vocabulary, source), await obtain(FINDER.merges, source)),
  weights: finderWeights,
  graph: buildFinderGraph,
};

export async function planCarefulPack(trainedDir: string): Promise<PackPlan> {
  return {
    ingredients: INGREDIENTS,
    settings: await readCalibration(trainedDir, 'careful-calibration.json'),
    build,
  };
}

async function build(source: BaseSource): Promise<BuiltPack> {
  const judge = await buildPart(JUDGE_RECIPE, source);
  const finder = await buildPart(FINDER_RECIPE, source);
  const manifest: Omit<CarefulManifest, 'version' | 'recipe' | 'calibration'> = {
    task: 'careful-reader',
    id: `careful-${sha256(JSON.stringify(INGREDIENTS)).slice(0, 12)}`,
    base: judge.part.base,
    languages: ['en'],
    judge: judge.part,
    finder: finder.part,
  };
  return { manifest, files: [...judge.files, ...finder.files] };
}

async function buildPart(
  recipe: Recipe,
  common: BaseSource,
): Promise<{ part: CarefulManifest['judge']; files: BuiltFile[] }> {
  const { name, model } = recipe;
  const { repository, revision, licence, layers } = model;
  const report = (line: string): void => common.report(`${repository}: ${line}`);
  const source = sourceOf(model, { ...common, report });
  const tokenizer = builtFile(
    `${name}-tokenizer`,
    'json',
    Buffer.from(JSON.stringify(await recipe.tokenizer(source))),
  );
  const groups: Weight[][] = [];
  for (const group of recipe.weights(
    new Safetensors(model.weights.name, await obtain(model.weights, source)),
  )) {
    report(`Converting: ${Math.round((100 * groups.length) / layers)}%`);
    groups.push(group);
    // A server that is building must go on answering.
    await setImmediate();
  }
  const { files, tensors } = packWeights({ [name]: groups.flat() });
  const graph = builtFile(name, 'onnx', recipe.graph(tensors));
  return {
    part: {
      base: { repository, revision, licence },
      tokenizer: describe(tokenizer),
      graph: describe(graph),
      weights: files.map(describe),
    },
    files: [tokenizer, graph, ...files],
  };
}
