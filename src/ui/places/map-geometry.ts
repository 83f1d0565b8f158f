import { geoMercator } from 'd3-geo';
import type { PlaceFacet } from '../../engine/contract.ts';

export interface MappedPlace extends Pick<PlaceFacet, 'name' | 'count' | 'coordinates'> {
  /** Only where the coordinates are those of a town of this name: that town's country. */
  guessedIn?: string;
}

/** The world is a square of this side, in the units that pins and outlines are kept in. */
export const WORLD = 1000;
/** Close enough to tell one street from the next. */
export const MAX_SCALE = 30_000;

const MAX_LATITUDE = 85;
const EQUATOR_M = 40_075_000;
const CLUSTER_PX = 34;
const LABEL_HEIGHT_PX = 20;
const LABEL_CHAR_PX = 7;
const FIT_SHARE = 0.7;

export const projection = geoMercator()
  .scale(WORLD / (2 * Math.PI))
  .translate([WORLD / 2, WORLD / 2]);

export interface Pin {
  name: string;
  count: number;
  isByName: boolean;
  x: number;
  y: number;
}

/** The point of the world in the middle of the frame, and how many pixels a unit takes. */
export interface Camera {
  x: number;
  y: number;
  scale: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Cluster {
  /** The most written about comes first, and gives the cluster its position. */
  pins: [Pin, ...Pin[]];
  /** In pixels from the frame's corner. */
  left: number;
  top: number;
  hasLabel: boolean;
}

export function pinsOf(places: readonly MappedPlace[]): Pin[] {
  return places.flatMap(({ name, count, coordinates, guessedIn }) => {
    if (!coordinates) return [];
    const latitude = Math.max(-MAX_LATITUDE, Math.min(MAX_LATITUDE, coordinates[0]));
    const [x, y] = projection([coordinates[1], latitude]) ?? [Number.NaN, Number.NaN];
    return Number.isFinite(x + y) ? [{ name, count, isByName: guessedIn !== undefined, x, y }] : [];
  });
}

export function minScale({ width }: Size): number {
  return width / WORLD;
}

export function cameraFor(pins: readonly Pin[], size: Size, maxScale: number): Camera {
  if (pins.length === 0) return { x: WORLD / 2, y: WORLD / 2, scale: minScale(size) };
  const [xs, ys] = [pins.map(({ x }) => x), pins.map(({ y }) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const fitting = FIT_SHARE * Math.min(size.width / (right - left), size.height / (bottom - top));
  return {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
    scale: Math.max(minScale(size), Math.min(maxScale, fitting)),
  };
}

/** Whether zooming in far enough would part some of these pins. */
export function canPart([first, ...others]: Cluster['pins']): boolean {
  return others.some(({ x, y }) => Math.hypot(x - first.x, y - first.y) * MAX_SCALE >= CLUSTER_PX);
}

function isLabelInTheWay(cluster: Cluster, other: Cluster): boolean {
  const reach = CLUSTER_PX + cluster.pins[0].name.length * LABEL_CHAR_PX;
  const across = other.left - cluster.left;
  return across > 0 && across < reach && Math.abs(other.top - cluster.top) < LABEL_HEIGHT_PX;
}

/** The pins in view, with those that would overlap gathered together. Takes the most written about first. */
export function clustersOf(pins: readonly Pin[], camera: Camera, { width, height }: Size): Cluster[] {
  const clusters: Cluster[] = [];
  for (const pin of pins) {
    const left = width / 2 + (pin.x - camera.x) * camera.scale;
    const top = height / 2 + (pin.y - camera.y) * camera.scale;
    if (left < 0 || left > width || top < 0 || top > height) continue;
    const near = clusters.find((other) => Math.hypot(other.left - left, other.top - top) < CLUSTER_PX);
    if (near) near.pins.push(pin);
    else clusters.push({ pins: [pin], left, top, hasLabel: false });
  }
  for (const cluster of clusters)
    cluster.hasLabel = !clusters.some((other) => isLabelInTheWay(cluster, other));
  return clusters;
}

/** A round distance that takes at most `maxPx` in the middle of the frame. */
export function scaleBarOf(camera: Camera, maxPx: number): { metres: number; px: number } {
  const latitude = projection.invert?.([camera.x, camera.y])?.[1] ?? 0;
  const metresPerPx = (EQUATOR_M * Math.cos((latitude * Math.PI) / 180)) / (WORLD * camera.scale);
  const most = metresPerPx * maxPx;
  const power = 10 ** Math.floor(Math.log10(most));
  const metres = power * ([5, 2].find((step) => step * power <= most) ?? 1);
  return { metres, px: metres / metresPerPx };
}
