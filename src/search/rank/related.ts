import { mean } from 'es-toolkit';
import type { CatalogueEntry } from '../../diary/catalogue.ts';
import { AXES, type Axis } from '../../diary/encoding.ts';
import type { Catalogue } from '../index/catalogue.ts';
import { type Layout, passageAt, slotsOf } from '../index/layout.ts';
import type { Row } from '../index/vectors/row.ts';
import { topK } from '../index/vectors/top-k.ts';
import { addScaled, dot, unit, vectorAt } from '../index/vectors/vector-math.ts';
import type { Corpus } from './corpus.ts';
import { scanBlend, similarityTo } from './similarity.ts';
import { RELATED_WEIGHTS } from './weights.ts';

/** Enough of a long memory's opening to stand for all of it. */
const SOURCE_PASSAGES = 8;
const CANDIDATES = 64;
const TIME_FADE_DAYS = 14;

export interface RelatedRequest {
  id: string;
  /** Null for the nearest overall. */
  axis: Axis | null;
  limit: number;
  accept: (entry: CatalogueEntry) => boolean;
}

function sharedShare(own: readonly string[], other: readonly string[]): number {
  const shared = own.filter((name) => other.includes(name)).length;
  return shared === 0 ? 0 : shared / Math.sqrt(own.length * other.length);
}

/** From 0 to 1: what the catalogue knows that a memory has in common with the source along an axis. */
function overlapWith(catalogue: Catalogue, source: number, axis: Axis | null): (memory: number) => number {
  const { people, places } = catalogue.entryAt(source);
  const [day] = catalogue.recordAt(source).days;
  if (axis === 'person') return (memory) => sharedShare(people, catalogue.entryAt(memory).people);
  if (axis === 'place') return (memory) => sharedShare(places, catalogue.entryAt(memory).places);
  if (axis !== 'time' || day === undefined) return () => 0;
  return (memory) =>
    Math.exp(-Math.abs((catalogue.recordAt(memory).days[0] ?? Infinity) - day) / TIME_FADE_DAYS);
}

function bestPassageOf({ firstPassages }: Layout, memory: number, scores: Float32Array): number {
  let best = firstPassages[memory] as number;
  for (let passage = best + 1; passage < (firstPassages[memory + 1] as number); passage++) {
    if ((scores[passage] as number) > (scores[best] as number)) best = passage;
  }
  return best;
}

function centreOf({ vectors: { bank } }: Corpus, vectors: Float32Array[]): Float32Array {
  return unit(vectors.reduce((sum, vector) => addScaled(sum, vector, 1), new Float32Array(bank.dimensions)));
}

function branchOf({ branches, branchSteps }: Row, axis: number): Float32Array {
  return vectorAt(Float32Array.from(branches), axis, AXES.length).map(
    (value) => value * (branchSteps[axis] as number),
  );
}

/** For each candidate passage, its cosine to the source passages along a branch, less the candidates' mean. */
async function branchGains(
  corpus: Corpus,
  axis: Axis,
  sources: number[],
  candidates: number[],
): Promise<number[]> {
  const keys = [...sources, ...candidates].map((passage) => passageAt(corpus.catalogue.layout, passage).key);
  const rows = await corpus.readRows(keys);
  const branch = AXES.indexOf(axis);
  const centre = centreOf(
    corpus,
    rows.slice(0, sources.length).flatMap((row) => (row ? [branchOf(row, branch)] : [])),
  );
  const cosines = rows.slice(sources.length).map((row) => row && dot(branchOf(row, branch), centre));
  const usual = mean(cosines.filter((cosine) => cosine !== undefined));
  return cosines.map((cosine) => (cosine === undefined ? 0 : cosine - usual));
}

/** The frozen vectors and the catalogue choose the candidates, and the axis's branch reorders them. */
export async function relatedTo(
  corpus: Corpus,
  { id, axis, limit, accept }: RelatedRequest,
): Promise<string[]> {
  const { catalogue } = corpus;
  const { layout } = catalogue;
  const source = layout.records.findIndex((record, memory) => record.id === id && layout.isLive[memory]);
  if (source < 0) return [];
  const slots = slotsOf(layout, corpus.pack);
  const { passageCount } = catalogue.recordAt(source);
  const sources = Array.from(
    { length: Math.min(passageCount, SOURCE_PASSAGES) },
    (_, at) => (layout.firstPassages[source] as number) + at,
  ).filter((passage) => slots[passage] !== -1);
  const { bank } = corpus.vectors;
  const centre = centreOf(
    corpus,
    sources.map((passage) => bank.vector(slots[passage] as number)),
  );
  const frozen = similarityTo(centre, bank, slots, corpus.unrelatedPassages);
  const standard = scanBlend([[frozen, 1]], bank, slots);
  const overlap = overlapWith(catalogue, source, axis);

  const scores = Float32Array.from(layout.isLive, (isLive, memory) => {
    if (!isLive || memory === source) return -Infinity;
    const passage = bestPassageOf(layout, memory, standard);
    const shared = overlap(memory);
    const isComparable = sources.length > 0 && slots[passage] !== -1;
    if ((!isComparable && shared === 0) || !accept(catalogue.entryAt(memory))) return -Infinity;
    return (isComparable ? (standard[passage] as number) : 0) + RELATED_WEIGHTS.overlap * shared;
  });
  const candidates = topK(scores, Math.max(limit, CANDIDATES));
  const passages = candidates.map((memory) => bestPassageOf(layout, memory, standard));
  const gains = axis === null ? [] : await branchGains(corpus, axis, sources, passages);
  const turned = Float32Array.from(
    candidates,
    (memory, at) =>
      (scores[memory] as number) + (RELATED_WEIGHTS.branch * (gains[at] ?? 0)) / frozen.deviation,
  );
  return topK(turned, limit).map((at) => catalogue.recordAt(candidates[at] as number).id);
}
