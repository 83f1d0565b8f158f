import type { ReactNode } from 'react';
import { AXES, type Axis } from '../../diary/encoding.ts';
import type { Hit, SearchResponse } from '../../engine/contract.ts';
import { AXIS_NAMES } from '../kit/axes.ts';
import { Hint } from '../kit/Layout.tsx';
import styles from './Explanation.module.css';

interface Bar {
  label: string;
  /** From 0 to 1. */
  length: number;
  figure: string;
  axis?: Axis;
}

function Bars({ caption, bars }: { caption: string; bars: Bar[] }): ReactNode {
  return (
    <table className={styles.bars}>
      <caption>{caption}</caption>
      <tbody>
        {bars.map(({ label, length, figure, axis }) => (
          <tr key={label} data-axis={axis}>
            <th scope="row">{label}</th>
            <td aria-hidden>
              <div style={{ inlineSize: `${100 * length}%` }} />
            </td>
            <td>{figure}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function decimal(value: number): string {
  return value.toLocaleString(navigator.languages, { minimumFractionDigits: 2, maximumFractionDigits: 2 });
}

const percent = (value: number): string => value.toLocaleString(navigator.languages, { style: 'percent' });

/** Each signal's share of a result's score, and the gate's weights. */
export function Explanation({ hit, gate }: { hit: Hit; gate: SearchResponse['gate'] }): ReactNode {
  const largest = Math.max(Number.EPSILON, ...hit.shares.map(({ value }) => value));
  const shares = hit.shares.map(({ label, value }) => ({
    label,
    length: Math.max(0, value) / largest,
    figure: decimal(value),
  }));
  const weights =
    gate &&
    AXES.map((axis) => ({
      axis,
      label: AXIS_NAMES[axis],
      length: gate[axis],
      figure: percent(gate[axis]),
    }));

  return (
    <div className={styles.explanation}>
      <Bars caption={`What makes up its score of ${decimal(hit.score)}`} bars={shares} />
      {weights && <Bars caption="What your words seem to ask about" bars={weights} />}
      <Hint className={styles.note}>
        {hit.read &&
          `The reader puts the chance that this entry ${hit.read.picked === null ? 'tells of it' : 'answers it'} at ${percent(1 / (1 + Math.exp(-hit.read.odds)))}. `}
        {weights
          ? 'Bold words match as typed, and dotted ones by meaning. The four weights come from the gate of the embedding model, which mixes its Axis-LoRA branches.'
          : 'The embedding model was not ready, so this search went by words, names and dates alone.'}
      </Hint>
    </div>
  );
}
