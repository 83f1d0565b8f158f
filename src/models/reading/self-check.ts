import { mean } from 'es-toolkit';
import type { Reader } from '../../diary/reader.ts';
import { parseManifest, readJson } from '../manifest.ts';
import { type Runtime, wrongResults } from '../runtime.ts';
import { type Logits, openReader, openReaderGraph, type ReaderGraph } from './graph-reader.ts';
import { ReaderManifestSchema } from './manifest.ts';
import type { ReaderInput } from './reader-input.ts';

/** Errors are shares of the logits' own size, so the limits hold however far the reader is trained. */
const MAX_ERRORS = { span: 0.3, support: 0.4 };
/** Logits nearer than this to zero say little, and their errors are measured against it. */
const LEAST_SUPPORT = 1;

/** The logits are PyTorch's, in float32. */
export interface ReaderCheck extends Logits {
  input: ReaderInput;
}

type Errors = typeof MAX_ERRORS;

const rootMeanSquare = (values: number[]): number => Math.sqrt(mean(values.map((value) => value ** 2)));

export async function errorsOf(graph: ReaderGraph, checks: ReaderCheck[]): Promise<Errors> {
  const given: Logits[] = [];
  for (const { input } of checks) given.push(await graph(input));
  const errorIn = (pick: (logits: Logits) => number[]): number => {
    const actual = given.flatMap(pick);
    return rootMeanSquare(checks.flatMap(pick).map((logit, at) => logit - (actual[at] as number)));
  };
  const spans = checks.flatMap(({ span }) => Array.from(span));
  const middle = mean(spans);
  const supports = checks.map(({ support }) => support);
  return {
    span: errorIn(({ span }) => Array.from(span)) / rootMeanSquare(spans.map((logit) => logit - middle)),
    support: errorIn(({ support }) => [support]) / Math.max(LEAST_SUPPORT, rootMeanSquare(supports)),
  };
}

/** Whether rounding to int8 explains the errors. NaN fails. */
export function areWithinRounding({ span, support }: Errors): boolean {
  return span <= MAX_ERRORS.span && support <= MAX_ERRORS.support;
}

/** A faulty driver can give wrong numbers without any error, and they would be stated as fact. */
export async function openCheckedReader(runtime: Runtime): Promise<Reader> {
  const graph = await openReaderGraph(runtime);
  const { checks } = parseManifest(ReaderManifestSchema, runtime.manifest);
  if (!areWithinRounding(await errorsOf(graph, await readJson(runtime, checks)))) throw wrongResults();
  return openReader(runtime, graph);
}
