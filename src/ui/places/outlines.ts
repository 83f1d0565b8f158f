import { geoPath } from 'd3-geo';
import { feature } from 'topojson-client';
import type { GeometryCollection, Topology } from 'topojson-specification';
import atlasText from 'world-atlas/countries-50m.json?raw';
import { type Camera, projection, type Size } from './map-geometry.ts';

interface Outline {
  path: Path2D;
  bounds: [[left: number, top: number], [right: number, bottom: number]];
}

const BORDER_PX = 0.75;

/** One outline for each island or mainland, so that those out of view can be skipped. */
function traceOutlines(): Outline[] {
  const atlas = JSON.parse(atlasText) as Topology<{ countries: GeometryCollection }>;
  const polygons = feature(atlas, atlas.objects.countries).features.flatMap(({ geometry }) => {
    if (geometry.type === 'MultiPolygon') return geometry.coordinates;
    return geometry.type === 'Polygon' ? [geometry.coordinates] : [];
  });
  const trace = geoPath(projection);
  return polygons.map((coordinates) => {
    const polygon = { type: 'Polygon', coordinates } as const;
    return { path: new Path2D(trace(polygon) ?? ''), bounds: trace.bounds(polygon) };
  });
}

const OUTLINES = traceOutlines();

/** Draws the land in the canvas's CSS `fill`, and coasts and borders in its `stroke`. */
export function drawOutlines(
  canvas: HTMLCanvasElement,
  { x, y, scale }: Camera,
  { width, height }: Size,
): void {
  const context = canvas.getContext('2d');
  if (!context) return;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const { fill, stroke } = getComputedStyle(canvas);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.transform(scale, 0, 0, scale, width / 2 - x * scale, height / 2 - y * scale);
  context.fillStyle = fill;
  context.strokeStyle = stroke;
  context.lineWidth = BORDER_PX / scale;
  context.lineJoin = 'bevel';

  const [reachX, reachY] = [width / 2 / scale, height / 2 / scale];
  for (const { path, bounds } of OUTLINES) {
    const [[left, top], [right, bottom]] = bounds;
    if (right < x - reachX || left > x + reachX || bottom < y - reachY || top > y + reachY) continue;
    context.fill(path);
    context.stroke(path);
  }
}
