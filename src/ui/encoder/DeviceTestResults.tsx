import type { ReactNode } from 'react';
import type { Backend, DeviceTest } from '../../engine/contract.ts';
import { formatCount } from '../kit/format.ts';
import styles from './DeviceTestResults.module.css';
import { BACKEND_NAMES } from './wording.ts';

function describeOutcome(outcome: DeviceTest[Backend]): string {
  if ('problem' in outcome) return `Not timed. ${outcome.problem}`;
  const passages = formatCount(Math.round(outcome.passagesPerSecond), 'passage');
  return `Indexes ${passages} a second, and reads a search in ${Math.round(outcome.queryMs)} ms.`;
}

export function DeviceTestResults({ test }: { test: DeviceTest }): ReactNode {
  return (
    <dl className={styles.results}>
      {(['wasm', 'webgpu'] as const).map((backend) => (
        <div key={backend}>
          <dt>{BACKEND_NAMES[backend]}</dt>
          <dd>{describeOutcome(test[backend])}</dd>
        </div>
      ))}
    </dl>
  );
}
