import { Maximize, Minus, Plus } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef } from 'react';
import { IconButton } from '../kit/Button.tsx';
import { classes } from '../kit/classes.ts';
import { formatCount, formatNumber } from '../kit/format.ts';
import { NameLink } from '../people/NameLink.tsx';
import {
  type Camera,
  type Cluster,
  cameraFor,
  canPart,
  clustersOf,
  MAX_SCALE,
  type MappedPlace,
  pinsOf,
  type Size,
  scaleBarOf,
} from './map-geometry.ts';
import { drawOutlines } from './outlines.ts';
import styles from './PlaceMap.module.css';
import { useMapCamera, useSize } from './use-map-camera.ts';

/** The outlines have only coasts and borders, so the first view stays wide enough to show some. */
const HOME_MAX_SCALE = 24;
const ZOOM_STEP = 2;
const PAN_STEP_PX = 80;
const SCALE_BAR_PX = 100;
const MOST_NAMES_AT_A_PIN = 3;
const NAME_LINE_REM = 1.5;

interface PlaceMapProps {
  /** The most written about first. */
  places: readonly MappedPlace[];
}

export function PlaceMap({ places }: PlaceMapProps): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  return (
    <div ref={box} className={styles.fill}>
      {size && size.width > 0 && <SizedMap places={places} size={size} />}
    </div>
  );
}

function SizedMap({ places, size }: PlaceMapProps & { size: Size }): ReactNode {
  const surface = useRef<HTMLDivElement>(null);
  const pins = useMemo(() => pinsOf(places), [places]);
  const [camera, setCamera] = useMapCamera(surface, size, cameraFor(pins, size, HOME_MAX_SCALE));
  const zoomBy = (factor: number): void => setCamera({ ...camera, scale: camera.scale * factor });

  function onKeyDown(event: KeyboardEvent): void {
    const step = PAN_STEP_PX / camera.scale;
    const actions: Record<string, () => void> = {
      ArrowLeft: () => setCamera({ ...camera, x: camera.x - step }),
      ArrowRight: () => setCamera({ ...camera, x: camera.x + step }),
      ArrowUp: () => setCamera({ ...camera, y: camera.y - step }),
      ArrowDown: () => setCamera({ ...camera, y: camera.y + step }),
      '+': () => zoomBy(ZOOM_STEP),
      '=': () => zoomBy(ZOOM_STEP),
      '-': () => zoomBy(1 / ZOOM_STEP),
      '0': () => setCamera(null),
    };
    const action = actions[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    // The marker that has the focus may be about to leave the frame.
    surface.current?.focus();
    action();
  }

  function open(cluster: Cluster): void {
    surface.current?.focus();
    const fitted = cameraFor(cluster.pins, size, MAX_SCALE);
    // One step short of the tightest fit, which often shows nothing but bare land.
    setCamera({ ...fitted, scale: Math.max(fitted.scale / ZOOM_STEP, camera.scale * ZOOM_STEP) });
  }

  return (
    <>
      <div
        ref={surface}
        role="application"
        aria-label="Map. The arrow keys move it, and plus and minus zoom."
        tabIndex={0}
        className={styles.surface}
        onKeyDown={onKeyDown}
      >
        <Land camera={camera} size={size} />
        {clustersOf(pins, camera, size).map((cluster) => (
          <Marker key={cluster.pins[0].name} cluster={cluster} onOpen={() => open(cluster)} />
        ))}
      </div>
      <div className={styles.controls}>
        <IconButton icon={Plus} label="Zoom in" size="small" onClick={() => zoomBy(ZOOM_STEP)} />
        <IconButton icon={Minus} label="Zoom out" size="small" onClick={() => zoomBy(1 / ZOOM_STEP)} />
        <IconButton icon={Maximize} label="Reset the view" size="small" onClick={() => setCamera(null)} />
      </div>
      <ScaleBar camera={camera} />
    </>
  );
}

function Land({ camera: { x, y, scale }, size }: { camera: Camera; size: Size }): ReactNode {
  const canvasRef = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    function draw(): void {
      if (canvasRef.current) drawOutlines(canvasRef.current, { x, y, scale }, size);
    }
    draw();
    // Pixels do not follow a change of theme by themselves.
    const scheme = matchMedia('(prefers-color-scheme: dark)');
    const observer = new MutationObserver(draw);
    scheme.addEventListener('change', draw);
    observer.observe(document.documentElement, { attributeFilter: ['data-theme'] });
    return () => {
      scheme.removeEventListener('change', draw);
      observer.disconnect();
    };
  }, [x, y, scale, size]);
  return <canvas ref={canvasRef} aria-hidden className={styles.land} />;
}

function Marker({ cluster, onOpen }: { cluster: Cluster; onOpen: () => void }): ReactNode {
  const { pins, left, top, hasLabel } = cluster;
  const style = { left, top };
  const labelOf = (name: string): ReactNode => (
    <bdi className={styles.label} data-crowded={!hasLabel || undefined}>
      {name}
    </bdi>
  );
  if (!canPart(pins)) {
    // No zoom parts a town from its one café, so their names are listed one under the other.
    return pins.slice(0, MOST_NAMES_AT_A_PIN).map(({ name, count, isByName }, line) => (
      <NameLink
        key={name}
        kind="place"
        name={name}
        className={classes(styles.pin, isByName && styles.byName, line > 0 && styles.under)}
        style={{ ...style, marginTop: `${line * NAME_LINE_REM}rem` }}
      >
        {labelOf(name)}
        <span className="visually-hidden">
          , {formatCount(count)}
          {isByName && ', placed by name'}
        </span>
      </NameLink>
    ));
  }
  return (
    <button
      type="button"
      className={classes(styles.cluster, pins.every(({ isByName }) => isByName) && styles.byName)}
      style={style}
      aria-label={`${formatCount(pins.length, 'place')} around ${pins[0].name}: zoom in`}
      onClick={onOpen}
    >
      {formatNumber(pins.length)}
      {labelOf(pins[0].name)}
    </button>
  );
}

function ScaleBar({ camera }: { camera: Camera }): ReactNode {
  const { metres, px } = scaleBarOf(camera, SCALE_BAR_PX);
  return (
    <span className={styles.scale} style={{ inlineSize: px }}>
      {metres < 1000 ? `${formatNumber(metres)} m` : `${formatNumber(metres / 1000)} km`}
    </span>
  );
}
