import { select } from 'd3-selection';
import { type D3ZoomEvent, zoom, zoomIdentity } from 'd3-zoom';
import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useState } from 'react';
import { useViewState } from '../bridge/view-state.ts';
import { type Camera, MAX_SCALE, minScale, type Size, WORLD } from './map-geometry.ts';

export function useSize(element: RefObject<HTMLElement | null>): Size | null {
  const [size, setSize] = useState<Size | null>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry) setSize({ width: entry.contentRect.width, height: entry.contentRect.height });
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

function keepInWorld({ x, y, scale }: Camera, size: Size): Camera {
  const kept = Math.max(minScale(size), Math.min(MAX_SCALE, scale));
  const clamp = (middle: number, lengthPx: number): number => {
    const reach = Math.min(WORLD, lengthPx / kept) / 2;
    return Math.max(reach, Math.min(WORLD - reach, middle));
  };
  return { x: clamp(x, size.width), y: clamp(y, size.height), scale: kept };
}

/** A bare wheel scrolls the page past the map, until the user has clicked in it. A pinch arrives with Control. */
function isGesture(event: MouseEvent, surface: HTMLElement): boolean {
  if (event.type !== 'wheel') return !event.button;
  return event.ctrlKey || event.metaKey || surface.contains(document.activeElement);
}

/**
 * Where the map looks: `home` until it is dragged, pinched or moved by the setter, and then where it was left,
 * after Back too. Setting null goes home again.
 */
export function useMapCamera(
  surfaceRef: RefObject<HTMLElement | null>,
  size: Size,
  home: Camera,
): [camera: Camera, set: (camera: Camera | null) => void] {
  const [moved, setMoved] = useViewState<Camera | null>('map', null);
  const camera = keepInWorld(moved ?? home, size);
  const { width, height } = size;

  const onZoom = useEffectEvent(({ transform, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
    const [x, y] = transform.invert([width / 2, height / 2]);
    if (sourceEvent) setMoved({ x, y, scale: transform.k });
  });

  useEffect(() => {
    const surface = surfaceRef.current;
    if (!surface) return;
    const gestures = zoom<HTMLElement, unknown>()
      .scaleExtent([minScale({ width, height }), MAX_SCALE])
      .translateExtent([
        [0, 0],
        [WORLD, WORLD],
      ])
      .duration(0)
      .clickDistance(4)
      .filter((event: MouseEvent) => isGesture(event, surface))
      .on('zoom', (event: D3ZoomEvent<HTMLElement, unknown>) => onZoom(event));
    select(surface).call(gestures);
    return () => void select(surface).on('.zoom', null);
  }, [surfaceRef, width, height]);

  // The next gesture starts from the transform that d3 keeps on the element.
  useLayoutEffect(() => {
    const transform = zoomIdentity
      .translate(width / 2, height / 2)
      .scale(camera.scale)
      .translate(-camera.x, -camera.y);
    select(surfaceRef.current).property('__zoom', transform);
  }, [surfaceRef, width, height, camera.x, camera.y, camera.scale]);

  return [camera, (next) => setMoved(next && keepInWorld(next, size))];
}
