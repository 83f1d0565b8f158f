import type { ReactNode } from 'react';
import type { Fact } from '../../diary/facts.ts';
import { formatPeriod } from '../answers/wording.ts';
import styles from './teach.module.css';

const AXES = { relation: 'person', alias: 'event', period: 'time' };

export function meaningText(fact: Fact): string {
  return fact.kind === 'period' ? formatPeriod(fact.from, fact.to) : fact.means;
}

export function FactStatement({ fact }: { fact: Fact }): ReactNode {
  return (
    <p className={styles.statement} data-axis={AXES[fact.kind]}>
      “<bdi>{fact.phrase}</bdi>” means{' '}
      <strong>
        <bdi>{meaningText(fact)}</bdi>
      </strong>
    </p>
  );
}
