import { describe, expect, it } from 'vitest';
import { cameraFor, canPart, clustersOf, MAX_SCALE, pinsOf, scaleBarOf, WORLD } from './map-geometry.ts';

const SIZE = { width: 800, height: 400 };
const place = (name: string, latitude: number, longitude: number) => ({
  name,
  count: 1,
  coordinates: [latitude, longitude] as const,
});
const pins = pinsOf([
  place('Leeds', 53.8, -1.55),
  place('York', 53.96, -1.08),
  place('Lisbon', 38.72, -9.14),
  { name: 'Home', count: 9, coordinates: null },
]);
const namesIn = (camera: Parameters<typeof clustersOf>[1]) =>
  clustersOf(pins, camera, SIZE).map((cluster) => cluster.pins.map(({ name }) => name));

describe('the map', () => {
  it('fits every place in, gathering those that would overlap', () => {
    expect(namesIn(cameraFor(pins, SIZE, MAX_SCALE))).toEqual([['Leeds', 'York'], ['Lisbon']]);
  });

  it('parts them when zoomed in, and leaves out what is not in view', () => {
    expect(namesIn(cameraFor(pins.slice(0, 2), SIZE, MAX_SCALE))).toEqual([['Leeds'], ['York']]);
  });

  it('knows that two names for one spot never part', () => {
    const twins = pinsOf([place('A', 10, 10), place('B', 10, 10)]);
    const [cluster] = clustersOf(twins, cameraFor(twins, SIZE, 24), SIZE);
    expect(cluster?.pins).toHaveLength(2);
    expect(cluster && canPart(cluster.pins)).toBe(false);
  });

  it('keeps a pole on the map', () => {
    expect(pinsOf([place('South Pole', -90, 0)])[0]?.y).toBeLessThan(WORLD);
  });

  it('measures a round distance for the latitude in view', () => {
    const [equator, oslo] = pinsOf([place('Equator', 0, 0), place('Oslo', 60, 10)]).map((pin) =>
      scaleBarOf({ ...pin, scale: 1 }, 100),
    );
    expect(equator?.metres).toBe(2_000_000);
    expect(equator?.px).toBeCloseTo(49.9, 1);
    expect(oslo?.px).toBeCloseTo(99.8, 1);
  });
});
