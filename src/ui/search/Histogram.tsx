import { type PointerEvent, type ReactNode, useMemo, useRef, useState } from 'react';
import { I18nProvider, Slider, SliderThumb, SliderTrack } from 'react-aria-components';
import type { SearchResponse } from '../../engine/contract.ts';
import { formatPeriod } from '../filters/period.ts';
import { Chip } from '../kit/Chip.tsx';
import { formatCount, formatWhen } from '../kit/format.ts';
import { binByTime, edgesOf, periodBetween } from './bins.ts';
import styles from './Histogram.module.css';
import type { Period } from './search-state.ts';

type Edges = [number, number];

interface HistogramProps {
  matches: SearchResponse['matches'];
  period: Period | null;
  onChange: (period: Period | null) => void;
}

/** The matches over time. Drag across the bars, or move the two handles, to keep only a period. */
export function Histogram({ matches, period, onChange }: HistogramProps): ReactNode {
  const bins = useMemo(() => binByTime(matches.map(({ when }) => when)), [matches]);
  const [dragged, setDragged] = useState<Edges | null>(null);
  const anchor = useRef(0);
  const [start, end] = dragged ?? edgesOf(bins, period);
  const shown = dragged ? periodBetween(bins, dragged) : period;
  const chip = shown && (
    <Chip axis="time" label={formatPeriod(shown.from, shown.to)} onRemove={() => onChange(null)} />
  );
  const [first, last] = [bins[0], bins.at(-1)];
  if (!first || !last || first === last) return chip && <div>{chip}</div>;
  const tallest = Math.max(...bins.map(({ count }) => count));

  function settle(edges: Edges): void {
    setDragged(null);
    onChange(periodBetween(bins, edges));
  }

  function binUnder({ clientX, currentTarget }: PointerEvent): number {
    const { left, width } = currentTarget.getBoundingClientRect();
    return Math.max(0, Math.min(bins.length - 1, Math.floor(((clientX - left) / width) * bins.length)));
  }

  function brush(event: PointerEvent): Edges {
    const bin = binUnder(event);
    return [Math.min(anchor.current, bin), Math.max(anchor.current, bin) + 1];
  }

  function startBrushing(event: PointerEvent): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    anchor.current = binUnder(event);
    setDragged(brush(event));
  }

  const isBrushing = (event: PointerEvent): boolean => event.currentTarget.hasPointerCapture(event.pointerId);

  return (
    <div className={styles.histogram}>
      <div
        role="img"
        aria-label="Matches over time"
        className={styles.bars}
        onPointerDown={startBrushing}
        onPointerMove={(event) => isBrushing(event) && setDragged(brush(event))}
        onPointerUp={(event) => isBrushing(event) && settle(brush(event))}
        onPointerCancel={() => setDragged(null)}
      >
        {bins.map(({ from, to, count }, index) => (
          <div
            key={from}
            title={`${formatPeriod(from, to)}: ${formatCount(count, 'match', 'matches')}`}
            data-outside={index < start || index >= end || undefined}
          >
            {count > 0 && <div style={{ blockSize: `${(100 * count) / tallest}%` }} />}
          </div>
        ))}
      </div>
      {/* The page runs left to right in every locale, and the handles must agree with the bars. */}
      <I18nProvider locale="en">
        <Slider<Edges>
          aria-label="Period"
          maxValue={bins.length}
          value={[start, end]}
          onChange={setDragged}
          onChangeEnd={settle}
        >
          <SliderTrack className={styles.track}>
            <SliderThumb
              index={0}
              className={styles.thumb}
              aria-label={`From ${formatWhen((shown ?? first).from)}`}
            />
            <SliderThumb
              index={1}
              className={styles.thumb}
              aria-label={`To ${formatWhen((shown ?? last).to)}`}
            />
          </SliderTrack>
        </Slider>
      </I18nProvider>
      <div className={styles.axis}>
        <span>{formatWhen(first.from, 'short')}</span>
        {chip ?? <span>Drag to pick a period</span>}
        <span>{formatWhen(last.to, 'short')}</span>
      </div>
    </div>
  );
}
